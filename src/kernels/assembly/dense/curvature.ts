// The matrices of second derivatives that guide logistic regression. They are symmetric, so only their lower
// triangles are summed. `size` and `width` are multiples of 4.

import { held } from "../shared/held";
import { lineBytes, networkAt, paddedWidth, usedBytes } from "./layout";
import { logLoss } from "./loss";
import { multiply } from "./multiply";
import { packLines, panelBytes } from "./panels";
import { forward } from "./passes";
import { multiplyPanels } from "./rounded";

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

/** Multiplies `count` vectors by a matrix. It may write 16 bytes past the end. */
export function transform(output: usize, vectors: usize, count: i32, matrix: usize, size: i32): void {
  const stride = size * 4;
  // The product writes blocks of eight. A last one that overlaps the others keeps a vector from overrunning the next.
  multiply(output, stride, vectors, stride, 4, matrix, stride, count, size, size & ~7);
  const last = max(0, stride - 32);
  if (size & 4) multiply(output + last, stride, vectors, stride, 4, matrix + last, stride, count, size, 4);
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
