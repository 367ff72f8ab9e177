import { multiply } from "../shared/product";
import { addLineProducts } from "./gradient";
import { lineBytes, networkAt, paddedWidth, usedBytes } from "./layout";
import { logLoss } from "./loss";
import { forward } from "./passes";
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

/**
 * Multiplies each of `count` vectors by its own matrix; with a `matrixStride` of 0 they share one. It may write
 * 16 bytes past the end.
 */
export function transform(
  output: usize,
  vectors: usize,
  count: i32,
  matrices: usize,
  matrixStride: usize,
  size: i32,
): void {
  const stride = size * 4;
  for (let vector = 0; vector < count; vector++) {
    const matrix = matrices + matrixStride * vector;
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

/**
 * For a network of one layer: adds to each output's matrix the second derivatives of the tile's loss in that
 * output's parameters. `scratch` holds a tile.
 */
export function addCurvature(
  matrices: usize,
  scratch: usize,
  address: usize,
  parameters: usize,
  tile: usize,
  rows: i32,
): void {
  forward(address, parameters, tile, rows, 1, 0);
  logLoss(address, tile, rows);
  const layer = networkAt(address).output;
  const width = paddedWidth(layer.inputs);
  const weights = networkAt(address).labelsOf(tile) + lineBytes;
  const bytes = usedBytes(rows);
  for (let unit = 0; unit < layer.units; unit++) {
    for (let at: usize = 0; at < bytes; at += 16) {
      // A slope's size is weight x p or weight x (1 - p), and the curvature is weight x p x (1 - p).
      const size = f32x4.abs(v128.load(layer.slopes + unit * lineBytes + at));
      const weight = v128.load(weights + at);
      const curvature = v128.and(
        f32x4.div(f32x4.mul(size, f32x4.abs(f32x4.sub(weight, size))), weight),
        f32x4.gt(size, f32x4.splat(0)),
      );
      for (let place = at; place < usize(width * lineBytes); place += lineBytes) {
        v128.store(scratch + place, f32x4.mul(v128.load(tile + place), curvature));
      }
    }
    addLineProducts(matrices + unit * width * width * 4, scratch, width, tile, width, bytes);
  }
}
