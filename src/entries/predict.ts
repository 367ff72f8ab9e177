import { createModel, type Model } from "../predict/model.js";
import { readModelFile } from "../predict/model-file.js";
import { plainProduct } from "../predict/plain-product.js";

export type { Explanation, Reason } from "../predict/explain.js";
export type { Model };

/** Checks a parsed model file and returns its model. Runs as plain JavaScript, with no WebAssembly. */
export function loadModel(file: unknown): Model {
  return createModel(readModelFile(file), plainProduct);
}
