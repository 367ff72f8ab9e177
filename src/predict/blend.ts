import { Matrix, zeroMatrix } from "../core/matrix.js";
import { kindOf } from "./bodies/index.js";
import type { DenseProduct } from "./dense.js";
import { applyEncoder, featureCount } from "./encoder.js";
import { normalizeRows } from "./link.js";
import type { ModelData } from "./model-file.js";

/** Rows go through in blocks, so that encoded features and hidden layers stay small and in cache. */
const mostRowsPerBlock = 2048;
const mostFeaturesPerBlock = 2 ** 22;

/** Raises probabilities to a power and scales each row back to a sum of 1, in place. */
export function sharpen(probabilities: Matrix, sharpness = 1): Matrix {
  const { data } = probabilities;
  if (sharpness !== 1) for (let at = 0; at < data.length; at++) data[at] **= sharpness;
  return normalizeRows(probabilities);
}

function addTo(total: Matrix, { data }: Matrix, weight: number): void {
  for (let at = 0; at < data.length; at++) total.data[at] += weight * data[at];
}

function predictBlock(model: ModelData, inputs: Matrix, product: DenseProduct): Matrix {
  const classCount = model.classes.length;
  const encoded = model.encoders.map((encoder) => applyEncoder(encoder, inputs));
  const blend = zeroMatrix(inputs.rows, classCount);
  for (const { parts, weight, sharpness } of model.members) {
    const bag = zeroMatrix(inputs.rows, classCount);
    for (const { encoder, body } of parts) {
      const features = encoder === undefined ? inputs : encoded[encoder];
      addTo(bag, kindOf(body).predict(body, features, classCount, product), 1 / parts.length);
    }
    addTo(blend, sharpen(bag, sharpness), weight);
  }
  return sharpen(blend, model.sharpness);
}

/** A model's class probabilities for inputs that are already numbers. */
export function predictProbabilities(model: ModelData, inputs: Matrix, product: DenseProduct): Matrix {
  const { data, rows, columns } = inputs;
  const width = rows > 1 ? model.encoders.reduce((total, encoder) => total + featureCount(encoder), 0) : 1;
  const rowsPerBlock = Math.min(mostRowsPerBlock, Math.ceil(mostFeaturesPerBlock / width));
  if (rows <= rowsPerBlock) return predictBlock(model, inputs, product);
  const probabilities = zeroMatrix(rows, model.classes.length);
  for (let start = 0; start < rows; start += rowsPerBlock) {
    const end = Math.min(rows, start + rowsPerBlock);
    const block = new Matrix(data.subarray(start * columns, end * columns), end - start, columns);
    probabilities.data.set(predictBlock(model, block, product).data, start * probabilities.columns);
  }
  return probabilities;
}
