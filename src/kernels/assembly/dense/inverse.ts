import { multiply } from "../shared/product";
import { combine } from "./vectors";

/**
 * Inverts a positive definite f32 matrix in place by Gauss-Jordan elimination, which needs no pivoting on one.
 * `size` is a multiple of 4.
 */
export function invert(matrix: usize, size: i32): void {
  const stride = size * 4;
  for (let pivot = 0; pivot < size; pivot++) {
    const pivotRow = matrix + pivot * stride;
    const reciprocal = f32(1) / load<f32>(pivotRow + pivot * 4);
    store<f32>(pivotRow + pivot * 4, 1);
    combine(pivotRow, reciprocal, pivotRow, 0, pivotRow, stride);
    for (let row = matrix; row < matrix + size * stride; row += stride) {
      if (row === pivotRow) continue;
      const factor = load<f32>(row + pivot * 4);
      combine(row, 1, row, -factor, pivotRow, stride);
      store<f32>(row + pivot * 4, -factor * reciprocal);
    }
  }
}

/** output = vectors (count x size) x matrix (size x size). It may write 16 bytes past the end. */
export function transform(output: usize, vectors: usize, count: i32, matrix: usize, size: i32): void {
  const stride = size * 4;
  for (let vector = 0; vector < count; vector++) {
    multiply<f32>(
      output + vector * stride,
      0,
      vectors + vector * stride,
      0,
      4,
      matrix,
      stride,
      1,
      size,
      size,
    );
  }
}
