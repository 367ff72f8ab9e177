import { closeSync, openSync, readSync } from "node:fs";
import { InputError, messageOf, show } from "../../core/errors.js";
import { type Chunks, chunkBytes } from "../bytes.js";

const reasons: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

/** The error for a path that cannot be read. */
export function readError(path: string | URL, error: unknown): InputError {
  const reason = reasons[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
  return new InputError(`Cannot read ${show(String(path))}: ${reason}. Check the path.`);
}

/** Reads are synchronous, which is quickest for small files; other work gets a turn after each full chunk. */
export async function* openFile(path: string | URL): Chunks {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    for (;;) {
      const chunk = Buffer.allocUnsafe(chunkBytes);
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
      if (length === chunkBytes) await new Promise(setImmediate);
    }
  } catch (error) {
    throw readError(path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
