import { type Network, readNetwork } from "../neuro/network.js";
import { createModel, type Model } from "../predict/model.js";
import { readModelFile } from "../predict/model-file.js";
import { denseProduct } from "./product.js";

/** Checks a parsed model file and returns its model. */
export function loadModel(file: unknown): Model {
  return createModel(readModelFile(file), denseProduct);
}

/** As `loadModel`, for a single network such as `evolveNetwork` returns: it can also `run` for raw outputs. */
export function loadNetwork(file: unknown): Network {
  return readNetwork(file, denseProduct);
}
