import { sum } from "../core/arrays.js";
import { type Matrix, zeroMatrix } from "../core/matrix.js";
import { kindOf } from "./bodies/index.js";
import type { DenseProduct } from "./dense.js";
import { applyEncoder, featureCount } from "./encoder.js";
import { exponential } from "./exponential.js";
import { normalizeRows } from "./link.js";
import { inputCount, type Member, type ModelData, type Part } from "./model-file.js";
import { remember } from "./remember.js";
import { mostReusedValues, reusableMatrix } from "./reusable.js";
import { matrixSource, type RowSource } from "./row-source.js";

/** Rows go through in blocks, so that features and probabilities stay in cache. Forests like many rows at once. */
const mostRowsPerBlock = 8192;
const mostValuesPerBlock = 2 ** 19;

const blockRowsOf = /* @__PURE__ */ remember((model: ModelData) => {
  const features = sum(model.encoders.map(featureCount));
  const width = Math.max(
    inputCount(model),
    8 * model.classes.length,
    features / (model.encoders.length || 1),
  );
  // Boosted trees take 1,024 rows at a time, however few there are.
  const rows = 1024 * Math.ceil(mostValuesPerBlock / width / 1024);
  return Math.min(mostRowsPerBlock, rows, Math.floor(mostReusedValues / Math.max(width, features)) || 1);
});

/** By an encoder's position in its model. */
const featureMatrices: ReturnType<typeof reusableMatrix>[] = [];

/** Raises probabilities to a power and scales each row back to a sum of 1, in place. */
export function sharpen(probabilities: Matrix, sharpness = 1): Matrix {
  const { data } = probabilities;
  if (sharpness === 1) return probabilities;
  for (let at = 0; at < data.length; at++) data[at] = exponential(sharpness * Math.log(data[at]));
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
    featureMatrices[encoder] ??= reusableMatrix();
    encoded[encoder] ??= applyEncoder(model.encoders[encoder], inputs, undefined, featureMatrices[encoder]);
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

/** Gives `visit` a model's class probabilities for each block of rows, and the first of those rows. */
export function predictBlocks(
  model: ModelData,
  source: RowSource,
  product: DenseProduct,
  visit: (probabilities: Matrix, first: number) => void,
): void {
  const blockRows = blockRowsOf(model);
  for (let first = 0; first < source.rows; first += blockRows)
    visit(predictBlock(model, source.block(first, Math.min(source.rows, first + blockRows)), product), first);
}

/** A model's class probabilities for inputs that are already numbers. */
export function predictProbabilities(model: ModelData, inputs: Matrix, product: DenseProduct): Matrix {
  const all = zeroMatrix(inputs.rows, model.classes.length);
  predictBlocks(model, matrixSource(inputs), product, ({ data, columns }, first) =>
    all.data.set(data, first * columns),
  );
  return all;
}
