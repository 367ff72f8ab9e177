import { type Matrix, zeroMatrix } from "../core/matrix.js";

/** `weights` holds one row of `biases.length` values for each input. */
export interface DenseLayer {
  readonly weights: Float32Array;
  readonly biases: Float32Array;
}

/** inputs x weights + biases: the one step of inference that a caller may replace with a faster one. */
export type DenseProduct = (inputs: Matrix, layer: DenseLayer) => Matrix;

const unitsAtOnce = 8;

/** Each addition waits for the one before, so four rows go side by side. The last row fills a short group. */
const fewOutputs: DenseProduct = ({ data, rows, columns }, { weights, biases }) => {
  const width = biases.length;
  const product = zeroMatrix(rows, width);
  for (let row = 0; row < rows; row += 4) {
    const second = Math.min(row + 1, rows - 1);
    const third = Math.min(row + 2, rows - 1);
    const fourth = Math.min(row + 3, rows - 1);
    for (let unit = 0; unit < width; unit++) {
      let sum0 = 0;
      let sum1 = 0;
      let sum2 = 0;
      let sum3 = 0;
      for (let column = 0; column < columns; column++) {
        const weight = weights[column * width + unit];
        sum0 += data[row * columns + column] * weight;
        sum1 += data[second * columns + column] * weight;
        sum2 += data[third * columns + column] * weight;
        sum3 += data[fourth * columns + column] * weight;
      }
      product.data[row * width + unit] = sum0 + biases[unit];
      product.data[second * width + unit] = sum1 + biases[unit];
      product.data[third * width + unit] = sum2 + biases[unit];
      product.data[fourth * width + unit] = sum3 + biases[unit];
    }
  }
  return product;
};

/** Skips zeros, and keeps eight sums in registers. The last eight may overlap the ones before. */
const manyOutputs: DenseProduct = ({ data, rows, columns }, { weights, biases }) => {
  const width = biases.length;
  const product = zeroMatrix(rows, width);
  const outputs = product.data;
  const inputs: number[] = [];
  const offsets: number[] = [];
  for (let row = 0; row < rows; row++) {
    let count = 0;
    for (let column = 0; column < columns; column++) {
      inputs[count] = data[row * columns + column];
      offsets[count] = column * width;
      count += +(inputs[count] !== 0);
    }
    for (let next = 0; next < width; next += unitsAtOnce) {
      const unit = Math.min(next, width - unitsAtOnce);
      let sum0 = 0;
      let sum1 = 0;
      let sum2 = 0;
      let sum3 = 0;
      let sum4 = 0;
      let sum5 = 0;
      let sum6 = 0;
      let sum7 = 0;
      for (let index = 0; index < count; index++) {
        const input = inputs[index];
        const at = (offsets[index] + unit) | 0;
        sum0 += input * weights[at];
        sum1 += input * weights[(at + 1) | 0];
        sum2 += input * weights[(at + 2) | 0];
        sum3 += input * weights[(at + 3) | 0];
        sum4 += input * weights[(at + 4) | 0];
        sum5 += input * weights[(at + 5) | 0];
        sum6 += input * weights[(at + 6) | 0];
        sum7 += input * weights[(at + 7) | 0];
      }
      const at = row * width + unit;
      outputs[at] = sum0 + biases[unit];
      outputs[at + 1] = sum1 + biases[unit + 1];
      outputs[at + 2] = sum2 + biases[unit + 2];
      outputs[at + 3] = sum3 + biases[unit + 3];
      outputs[at + 4] = sum4 + biases[unit + 4];
      outputs[at + 5] = sum5 + biases[unit + 5];
      outputs[at + 6] = sum6 + biases[unit + 6];
      outputs[at + 7] = sum7 + biases[unit + 7];
    }
  }
  return product;
};

/** Each sum runs in the order of the inputs and ends with the bias, as the SIMD product's do. */
export const plainProduct: DenseProduct = (inputs, layer) =>
  (layer.biases.length < unitsAtOnce ? fewOutputs : manyOutputs)(inputs, layer);
