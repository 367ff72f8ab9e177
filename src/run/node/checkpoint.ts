import { closeSync, existsSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import type { Checkpoint } from "../../evolve/checkpoint.js";
import { replaceFiles, writingTo } from "./files.js";
import { lockFolder } from "./folder-lock.js";
import { firstFrame, readFirstFrame } from "./saved-file.js";

/** Locks a folder and keeps a checkpoint in it. A folder that cannot be written to is refused before any work. */
export async function openCheckpoint<State>(folder: string): Promise<Checkpoint<State>> {
  writingTo(folder, () => mkdirSync(folder, { recursive: true }));
  const path = join(folder, "checkpoint.bin");
  return {
    close: await lockFolder(folder),
    async load() {
      if (!existsSync(path)) return undefined;
      const file = writingTo(path, () => openSync(path, "r+"));
      try {
        return readFirstFrame<State>("checkpoint", file, path).content;
      } finally {
        closeSync(file);
      }
    },
    save: async (state) => replaceFiles([[path, firstFrame("checkpoint", state)]]),
  };
}
