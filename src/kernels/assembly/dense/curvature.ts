// The matrices of second derivatives that guide logistic regression. They are symmetric, so only their lower
// triangles are summed. `size` and `width` are multiples of 4.

import { held } from "../shared/held";
import { multiply } from "../shared/product";
import { lineBytes, networkAt, paddedWidth, usedBytes } from "./layout";
import { logLoss } from "./loss";
import { packLines, panelBytes } from "./panels";
import { forward } from "./passes";
import { multiplyPanels } from "./rounded";
import { combine } from "./vectors";

/**
 * Adds the dot products of a tile's lines with one another. Both sides are rounded alike, so the sum stays definite.
 * It may add 0 to 16 bytes past the end.
 */
export function addSquare(matrix: usize, panels: usize, tile: usize, width: i32, depth: i32): void {
  packLines(panels, tile, lineBytes, width, depth);
  for (let row = 0, panel = panels; row < width; row += 8, panel += panelBytes(depth)) {
    const rows = min(8, width - row);
    multiplyPanels(matrix + row * width * 4, width * 4, panel, panels, rows, depth, row + rows, true);
  }
}

/** Turns the lower triangle of a positive definite matrix into its whole inverse, by sweeping each pivot in turn. */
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

/** Multiplies `count` vectors by a matrix. It may write 16 bytes past the end. */
export function transform(output: usize, vectors: usize, count: i32, matrix: usize, size: i32): void {
  const stride = size * 4;
  // The product writes blocks of eight. A last one that overlaps the others keeps a vector from overrunning the next.
  multiply<f32>(output, stride, vectors, stride, 4, matrix, stride, count, size, size & ~7);
  const last = max(0, stride - 32);
  if (size & 4)
    multiply<f32>(output + last, stride, vectors, stride, 4, matrix + last, stride, count, size, 4);
}

/** After `logLoss`: the root of four rows' curvature, summed over `units` lines of slopes. */
function rootCurvature(slopes: usize, units: i32, weight: v128): v128 {
  let total = f32x4.splat(0);
  for (let unit = 0; unit < units; unit++) {
    // A slope's size is weight x p or weight x (1 - p), and the curvature is weight x p x (1 - p).
    const size = f32x4.abs(v128.load(slopes + unit * lineBytes));
    total = f32x4.add(total, f32x4.mul(size, f32x4.abs(f32x4.sub(weight, size))));
  }
  return v128.and(f32x4.sqrt(f32x4.div(total, weight)), f32x4.gt(total, f32x4.splat(0)));
}

/**
 * For a network of one layer: adds to each output's matrix the second derivatives of the tile's loss in that
 * output's parameters. With a `count` of 1, one matrix gets those of all outputs. `scratch` holds a tile.
 */
export function addCurvature(
  matrices: usize,
  count: i32,
  scratch: usize,
  panels: usize,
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
  for (let index = 0; index < count; index++) {
    for (let at: usize = 0; at < bytes; at += 16) {
      const slopes = layer.slopes + index * lineBytes + at;
      const root = held(rootCurvature(slopes, layer.units / count, v128.load(weights + at)));
      for (let place = at; place < usize(width * lineBytes); place += lineBytes)
        v128.store(scratch + place, f32x4.mul(v128.load(tile + place), root));
    }
    addSquare(matrices + index * width * width * 4, panels, scratch, width, i32(bytes / 4));
  }
}
