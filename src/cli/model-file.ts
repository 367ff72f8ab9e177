import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError, show } from "../core/errors.js";
import { checkWholeSize } from "../io/limits.js";
import { readError } from "../io/node/open-file.js";
import { type ModelData, readModelFile } from "../predict/model-file.js";

function readText(path: string): string {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return readText(join(path, "model.json"));
    checkWholeSize(stats.size, "The model file", "Is it the right file?");
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    throw error instanceof InputError ? error : readError(path, error);
  }
}

function parse(path: string): unknown {
  const text = readText(path);
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError(
      `${show(path)} is damaged, or is not a model: it is not valid JSON. Give the model.json from a run's folder.`,
    );
  }
}

/** Reads and checks a model file, or the one in a run's folder. */
export function readModel(path: string): ModelData {
  return readModelFile(parse(path));
}
