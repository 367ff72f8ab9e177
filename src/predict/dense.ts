import { type Matrix, zeroMatrix } from "../core/matrix.js";

/** `weights` holds one row of `biases.length` values for each input. */
export interface DenseLayer {
  readonly weights: Float32Array;
  readonly biases: Float32Array;
}

/** inputs x weights + biases: the one step of inference that a caller may replace with a faster one. */
export type DenseProduct = (inputs: Matrix, layer: DenseLayer) => Matrix;

export const plainProduct: DenseProduct = ({ data, rows, columns }, { weights, biases }) => {
  const width = biases.length;
  const product = zeroMatrix(rows, width);
  const outputs = product.data;
  for (let row = 0; row < rows; row++) {
    const start = row * width;
    for (let column = 0; column < columns; column++) {
      const input = data[row * columns + column];
      if (input === 0) continue;
      for (let unit = 0; unit < width; unit++)
        outputs[start + unit] += input * weights[column * width + unit];
    }
    for (let unit = 0; unit < width; unit++) outputs[start + unit] += biases[unit];
  }
  return product;
};
