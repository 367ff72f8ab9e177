import { renameSync, rmSync, writeFileSync } from "node:fs";
import { InputError, messageOf } from "../../core/errors.js";
import { ResourceError } from "../resource-error.js";

export const errorCode = (error: unknown) => (error as NodeJS.ErrnoException).code;

/** Runs `write`, and puts a failure of the file system into words that say what to do. */
export function writingTo<Result>(path: string, write: () => Result): Result {
  try {
    return write();
  } catch (cause) {
    const code = errorCode(cause);
    if (code === undefined) throw cause;
    if (["ENOSPC", "EDQUOT", "EFBIG"].includes(code)) {
      throw new ResourceError(
        `There is no room to write ${path} (${code}). Free some disk space and run again: what was saved before is whole.`,
        { cause },
      );
    }
    throw new InputError(
      `Cannot write to ${path} (${messageOf(cause)}). Choose a place that you may write to.`,
    );
  }
}

/** The name is fixed, so that the next write takes over what a killed process left behind. */
export const draftOf = (path: string) => `${path}.darwinfit-draft`;

/** Replaces files whole. All are on the disk before any is replaced, so a failed write leaves the old set as it was. */
export function replaceFiles(
  files: readonly (readonly [path: string, content: string | Uint8Array])[],
): void {
  const drafts: string[] = [];
  try {
    for (const [path, content] of files) {
      drafts.push(draftOf(path));
      writingTo(path, () => writeFileSync(draftOf(path), content, { flush: true }));
    }
    for (const [path] of files) writingTo(path, () => renameSync(draftOf(path), path));
  } catch (error) {
    for (const draft of drafts) rmSync(draft, { force: true });
    throw error;
  }
}
