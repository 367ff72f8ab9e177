import { Matrix, zeroMatrix } from "../core/matrix.js";
import { kindOf } from "./bodies/index.js";
import type { DenseProduct } from "./dense.js";
import { applyEncoder, featureCount } from "./encoder.js";
import { normalizeRows } from "./link.js";
import type { Member, ModelData, Part } from "./model-file.js";

/** Rows go through in blocks, so that encoded features and hidden layers stay small and in cache. */
const mostRowsPerBlock = 2048;
const mostFeaturesPerBlock = 2 ** 22;

/** Raises probabilities to a power and scales each row back to a sum of 1, in place. */
export function sharpen(probabilities: Matrix, sharpness = 1): Matrix {
  const { data } = probabilities;
  if (sharpness === 1) return probabilities;
  for (let at = 0; at < data.length; at++) data[at] **= sharpness;
  return normalizeRows(probabilities);
}

/** The weighted mean of some probabilities, sharpened. A lone, unsharpened one is passed on as it is. */
function pool<Item>(
  items: readonly Item[],
  sharpness: number | undefined,
  predict: (item: Item) => Matrix,
  weightOf: (item: Item) => number,
): Matrix {
  const total = predict(items[0]);
  if (items.length === 1 && (sharpness ?? 1) === 1) return total;
  for (const item of items.slice(1)) {
    const { data } = predict(item);
    const weight = weightOf(item) / weightOf(items[0]);
    for (let at = 0; at < data.length; at++) total.data[at] += weight * data[at];
  }
  return sharpen(normalizeRows(total), sharpness);
}

function predictBlock(model: ModelData, inputs: Matrix, product: DenseProduct): Matrix {
  const encoded: Matrix[] = [];
  // On first use, since permutation importance keeps one part of each member and leaves most encoders idle.
  const featuresOf = (encoder: number) => {
    encoded[encoder] ??= applyEncoder(model.encoders[encoder], inputs);
    return encoded[encoder];
  };
  const predictPart = ({ encoder, body }: Part) =>
    kindOf(body).predict(
      body,
      encoder === undefined ? inputs : featuresOf(encoder),
      model.classes.length,
      product,
    );
  const predictMember = ({ parts, sharpness }: Member) => pool(parts, sharpness, predictPart, () => 1);
  return pool(model.members, model.sharpness, predictMember, ({ weight }) => weight);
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
