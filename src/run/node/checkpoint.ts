import { accessSync, closeSync, constants, existsSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import type { Checkpoint } from "../../evolve/checkpoint.js";
import { replaceFiles, writingTo } from "./files.js";
import { firstFrame, readFirstFrame } from "./saved-file.js";

/** A checkpoint in one file. A place that cannot be written to is refused now, before any work is done. */
export function openCheckpoint<State>(path: string): Checkpoint<State> {
  writingTo(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    accessSync(dirname(path), constants.W_OK);
  });
  return {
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
