import { pathToFileURL } from "node:url";
import type { Platform } from "../../evolve/platform.js";
import type { TunePlatform } from "../../tune/run.js";
import { openEvaluator } from "./open-evaluator.js";

/** A path is taken from the working directory. */
export function resolveModule(module: string | URL): string {
  return String(module).startsWith("file:") ? String(module) : pathToFileURL(String(module)).href;
}

export const nodePlatform: Platform & TunePlatform = {
  openEvaluator,
  resolveModule,
  openCheckpoint: async (folder) => (await import("./checkpoint.js")).openCheckpoint(folder),
  openJournalFolder: async (...given) => (await import("./journal-folder.js")).openJournalFolder(...given),
};
