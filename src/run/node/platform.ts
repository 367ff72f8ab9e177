import { pathToFileURL } from "node:url";
import { openCheckpoint } from "./checkpoint.js";
import { openEvaluator } from "./open-evaluator.js";

/** A path is taken from the working directory. */
export function resolveModule(module: string | URL): string {
  return String(module).startsWith("file:") ? String(module) : pathToFileURL(String(module)).href;
}

export const nodePlatform = { openEvaluator, openCheckpoint, resolveModule };
