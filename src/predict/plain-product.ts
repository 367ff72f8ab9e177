import { type Matrix, zeroMatrix } from "../core/matrix.js";
import {
  createShelf,
  type DenseProduct,
  type DenseStack,
  outputWidth,
  valueCount,
  widestLayer,
} from "./dense.js";
import { exponential } from "./exponential.js";
import { withRoom } from "./with-room.js";

/** A row's values take this share of the room that the weights have. */
const rowShare = 32;

function createProduct(room: number): DenseProduct {
  const scratch = {
    weights: new Float64Array(room),
    /** One row's values, as they enter a layer and then as they leave it. */
    values: new Float64Array(room / rowShare + 8),
    /** The values that are not 0, and where their weights start. One-hot columns and relu units leave few. */
    terms: new Float64Array(room / rowShare),
    starts: new Int32Array(room / rowShare),
  };
  // Math.max branches, and half of all values go each way.
  const relu = (value: number) => (value + Math.abs(value)) * 0.5;
  const placeOf = createShelf((place) => scratch.weights.subarray(place));

  /** Each function has its own loop, which keeps the loop tight. Relu is too cheap for one: see `applyLayer`. */
  function activate(activation: DenseStack["activation"], depth: number): void {
    const { values } = scratch;
    if (activation === "tanh")
      for (let at = 0; at < depth; at++) values[at] = 1 - 2 / (1 + exponential(2 * values[at]));
    if (activation === "logistic")
      for (let at = 0; at < depth; at++) values[at] = 1 / (1 + exponential(-values[at]));
    if (activation === "decay")
      for (let at = 0; at < depth; at++) {
        const distance = Math.abs(values[at]);
        values[at] = distance < 40 ? exponential(-distance) : 0;
      }
  }

  /** Four sums go side by side, as they do in the kernel's lanes. */
  function applyLoneUnit(start: number, depth: number): void {
    const { weights, values } = scratch;
    let sum0 = 0;
    let sum1 = 0;
    let sum2 = 0;
    let sum3 = 0;
    let at = 0;
    for (; at + 4 <= depth; at += 4) {
      const from = (start + at) | 0;
      sum0 += values[at] * weights[from];
      sum1 += values[at | 1] * weights[(from + 1) | 0];
      sum2 += values[at | 2] * weights[(from + 2) | 0];
      sum3 += values[at | 3] * weights[(from + 3) | 0];
    }
    let total = weights[start + depth] + (sum0 + sum2) + (sum1 + sum3);
    for (; at < depth; at++) total += values[at] * weights[start + at];
    values[0] = total;
  }

  /** Seven sums and their products are as many as fit the registers. */
  function applyLayer(start: number, depth: number, width: number, isRelu: boolean): void {
    const { weights, values, terms, starts } = scratch;
    let count = 0;
    let biases = start | 0;
    for (let at = 0; at < depth; at++, biases = (biases + width) | 0) {
      const value = values[at];
      terms[count] = value;
      starts[count] = biases;
      count = (count + 1 - +(Math.abs(value) <= 0)) | 0;
    }
    for (let unit = 0; unit < width; unit += 7, biases += 7) {
      let sum0 = weights[biases];
      let sum1 = weights[(biases + 1) | 0];
      let sum2 = weights[(biases + 2) | 0];
      let sum3 = weights[(biases + 3) | 0];
      let sum4 = weights[(biases + 4) | 0];
      let sum5 = weights[(biases + 5) | 0];
      let sum6 = weights[(biases + 6) | 0];
      for (let index = 0; index < count; index++) {
        const term = terms[index];
        const at = (starts[index] + unit) | 0;
        sum0 += term * weights[at];
        sum1 += term * weights[(at + 1) | 0];
        sum2 += term * weights[(at + 2) | 0];
        sum3 += term * weights[(at + 3) | 0];
        sum4 += term * weights[(at + 4) | 0];
        sum5 += term * weights[(at + 5) | 0];
        sum6 += term * weights[(at + 6) | 0];
      }
      values[unit] = isRelu ? relu(sum0) : sum0;
      values[(unit + 1) | 0] = isRelu ? relu(sum1) : sum1;
      values[(unit + 2) | 0] = isRelu ? relu(sum2) : sum2;
      values[(unit + 3) | 0] = isRelu ? relu(sum3) : sum3;
      values[(unit + 4) | 0] = isRelu ? relu(sum4) : sum4;
      values[(unit + 5) | 0] = isRelu ? relu(sum5) : sum5;
      values[(unit + 6) | 0] = isRelu ? relu(sum6) : sum6;
    }
  }

  /** Takes a row through the layers whose weights begin at `start`, and leaves its outputs in `values`. */
  function applyStack(
    { activation, layers }: DenseStack,
    start: number,
    { data, columns }: Matrix,
    row: number,
  ): void {
    const { values } = scratch;
    for (let at = 0, from = row * columns; at < columns; at++) values[at] = data[(from + at) | 0];
    for (let layer = 0, depth = columns, at = start; layer < layers.length; layer++) {
      const width = layers[layer].biases.length | 0;
      if (layer > 0) activate(activation, depth);
      const isHidden = layer + 1 < layers.length;
      if (width === 1 && !isHidden) applyLoneUnit(at, depth);
      else applyLayer(at, depth, width, isHidden && activation === "relu");
      at += (depth + 1) * width;
      depth = width;
    }
  }

  return (features, stack) => {
    const { values } = scratch;
    const start = placeOf(stack, room);
    const outputs = zeroMatrix(features.rows, outputWidth(stack));
    const { data, rows, columns } = outputs;
    for (let row = 0, at = 0; row < rows; row++) {
      applyStack(stack, start, features, row);
      for (let unit = 0; unit < columns; unit++) data[at++] = values[unit];
    }
    return outputs;
  };
}

const productFor = /* @__PURE__ */ withRoom(2 ** 20, createProduct);

/** The dense product in plain JavaScript. */
export const plainProduct: DenseProduct = (features, stack) =>
  productFor(Math.max(valueCount(stack), rowShare * widestLayer(features, stack)))(features, stack);
