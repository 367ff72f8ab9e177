import { type Matrix, zeroMatrix } from "../core/matrix.js";

/** `weights` holds one row of `biases.length` values for each input. */
export interface DenseLayer {
  readonly weights: Float32Array;
  readonly biases: Float32Array;
}

/** inputs x weights + biases: the one step of inference that a caller may replace with a faster one. */
export type DenseProduct = (inputs: Matrix, layer: DenseLayer) => Matrix;

const oneOutput: DenseProduct = ({ data, rows, columns }, { weights, biases }) => {
  const product = zeroMatrix(rows, 1);
  for (let row = 0; row < rows; row++) {
    let total = 0;
    for (let column = 0; column < columns; column++) total += data[row * columns + column] * weights[column];
    product.data[row] = total + biases[0];
  }
  return product;
};

/** Skips zeros, and adds four inputs to each output at a time, which saves most of the loads and stores. */
const manyOutputs: DenseProduct = ({ data, rows, columns }, { weights, biases }) => {
  const width = biases.length;
  const product = zeroMatrix(rows, width);
  const outputs = product.data;
  const inputs: number[] = [];
  const offsets: number[] = [];
  for (let row = 0; row < rows; row++) {
    const start = row * width;
    let count = 0;
    for (let column = 0; column < columns; column++) {
      inputs[count] = data[row * columns + column];
      offsets[count] = column * width;
      count += +(inputs[count] !== 0);
    }
    for (; count % 4 !== 0; count++) inputs[count] = offsets[count] = 0;
    for (let at = 0; at < count; at += 4) {
      const first = inputs[at];
      const second = inputs[at + 1];
      const third = inputs[at + 2];
      const fourth = inputs[at + 3];
      const firstRow = offsets[at];
      const secondRow = offsets[at + 1];
      const thirdRow = offsets[at + 2];
      const fourthRow = offsets[at + 3];
      for (let unit = 0; unit < width; unit++) {
        const half =
          outputs[start + unit] + first * weights[firstRow + unit] + second * weights[secondRow + unit];
        outputs[start + unit] = half + third * weights[thirdRow + unit] + fourth * weights[fourthRow + unit];
      }
    }
    for (let unit = 0; unit < width; unit++) outputs[start + unit] += biases[unit];
  }
  return product;
};

/** Each sum runs in the order of the inputs and ends with the bias, as the SIMD product's do. */
export const plainProduct: DenseProduct = (inputs, layer) =>
  (layer.biases.length === 1 ? oneOutput : manyOutputs)(inputs, layer);
