import { expect, test } from "vitest";
import { Matrix } from "../../src/core/matrix.js";
import { denseProduct } from "../../src/models/product.js";
import { plainProduct } from "../../src/predict/dense.js";

const columns = 11;

test.each([1, 3, 7, 8, 13, 16])("both products give a naive loop's very sums for %i outputs", (width) => {
  const weights = Float32Array.from({ length: columns * width }, (_, at) => Math.sin(at));
  const biases = Float32Array.from({ length: width }, (_, at) => Math.cos(at));
  for (const rows of [1, 6, 139]) {
    const data = Float64Array.from({ length: rows * columns }, (_, at) => Math.max(0, Math.sin(at * at)));
    const expected = Float64Array.from({ length: rows * width }, (_, at) => {
      const [row, unit] = [Math.floor(at / width), at % width];
      let sum = 0;
      for (let column = 0; column < columns; column++)
        sum += data[row * columns + column] * weights[column * width + unit];
      return sum + biases[unit];
    });
    for (const product of [plainProduct, denseProduct])
      expect(product(new Matrix(data, rows, columns), { weights, biases }).data).toEqual(expected);
  }
});
