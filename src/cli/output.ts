import {
  closeSync,
  existsSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { InputError, show } from "../core/errors.js";
import { writingTo } from "../run/node/files.js";

/** Waits for each piece to be taken, so that a slow reader cannot fill the memory. A failed write ends it. */
async function toStandardOutput(pieces: AsyncIterable<string>): Promise<void> {
  for await (const piece of pieces) {
    if (await new Promise((done) => process.stdout.write(piece, done))) return;
  }
}

/** Writes beside the file and then renames, so that a failure leaves what was there. */
async function toFile(
  pieces: AsyncIterable<string>,
  path: string,
  sources: readonly string[],
): Promise<void> {
  const existing = writingTo(path, () => statSync(path, { throwIfNoEntry: false }));
  const target = existing?.isFile() ? realpathSync(path) : path;
  if (sources.some((source) => existsSync(source) && realpathSync(source) === target))
    throw new InputError(`--out ${show(path)} is a file that this command reads. Choose another.`);
  const draft = existing && !existing.isFile() ? path : `${target}.${process.pid}.part`;
  const descriptor = writingTo(path, () => openSync(draft, "w", existing?.mode));
  try {
    try {
      for await (const piece of pieces) writingTo(path, () => writeFileSync(descriptor, piece));
    } finally {
      closeSync(descriptor);
    }
    if (draft !== path) renameSync(draft, target);
  } finally {
    if (draft !== path) rmSync(draft, { force: true });
  }
}

/** Streams text to a file, which must not be one of `sources`, or with no path to standard output. */
export function writeOutput(
  pieces: AsyncIterable<string>,
  path: string | undefined,
  sources: readonly string[],
): Promise<void> {
  return path === undefined || path === "-" ? toStandardOutput(pieces) : toFile(pieces, path, sources);
}
