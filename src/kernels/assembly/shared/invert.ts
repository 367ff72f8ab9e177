import { held } from "./held";
import { combine } from "./vectors";

/**
 * Turns the lower triangle of a positive definite matrix of f32 into its whole inverse, by sweeping each pivot in
 * turn. `size` is a multiple of 4.
 */
export function invert(matrix: usize, size: i32): void {
  const stride = size * 4;
  for (let pivot = 0; pivot < size; pivot++) {
    const pivotRow = matrix + pivot * stride;
    const below = matrix + pivot * 4;
    for (let row = pivot + 1; row < size; row++)
      store<f32>(pivotRow + row * 4, load<f32>(below + row * stride));
    const reciprocal = f32(1) / load<f32>(pivotRow + pivot * 4);
    for (let row = 0; row < size; row++) {
      if (row === pivot) continue;
      const factor = load<f32>(pivotRow + row * 4) * reciprocal;
      const factors = held(f32x4.splat(factor));
      const start = matrix + row * stride;
      for (let at = 0; at <= row * 4; at += 16)
        v128.store(
          start + at,
          f32x4.sub(v128.load(start + at), f32x4.mul(factors, v128.load(pivotRow + at))),
        );
      if (row > pivot) store<f32>(start + pivot * 4, factor);
    }
    combine(pivotRow, reciprocal, pivotRow, 0, pivotRow, stride);
    store<f32>(pivotRow + pivot * 4, -reciprocal);
  }
  // Sweeping every pivot leaves the inverse negated.
  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) {
      const value = -load<f32>(matrix + (row * size + column) * 4);
      store<f32>(matrix + (row * size + column) * 4, value);
      store<f32>(matrix + (column * size + row) * 4, value);
    }
  }
}
