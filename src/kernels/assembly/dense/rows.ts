import { sumLanes } from "../shared/math";
import { below, randomBits } from "../shared/random";
import { lineBytes, paddedWidth, usedBytes } from "./layout";
import { transposeFour } from "./transpose";

/** Adds each column's distances from `origins`, and their squares, to f64 totals. All are padded to an even length. */
export function addMoments(
  sums: usize,
  squares: usize,
  origins: usize,
  source: usize,
  rows: i32,
  columns: i32,
): void {
  for (let at = 0; at < columns * 8; at += 16) {
    const origin = v128.load(origins + at);
    let sum = v128.load(sums + at);
    let square = v128.load(squares + at);
    for (let row = 0; row < rows; row++) {
      const distance = f64x2.sub(v128.load(source + row * columns * 8 + at), origin);
      sum = f64x2.add(sum, distance);
      square = f64x2.add(square, f64x2.mul(distance, distance));
    }
    v128.store(sums + at, sum);
    v128.store(squares + at, square);
  }
}

/** Two inputs, centred and scaled in f64 before they are narrowed. */
function scaledPair(row: usize, columns: usize, centers: usize, factors: usize): v128 {
  const first = v128.load64_zero(row + load<i32>(columns) * 8);
  const pair = v128.load64_lane(row + load<i32>(columns, 4) * 8, first, 1);
  return f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(pair, v128.load(centers)), v128.load(factors)));
}

/** Writes the inputs of `rows` records from rows of f64. The scaling's arrays are padded with zeros. */
export function scaleRows(
  records: usize,
  inputs: i32,
  source: usize,
  sourceColumns: i32,
  rows: i32,
  columns: usize,
  centers: usize,
  factors: usize,
): void {
  const bytes = paddedWidth(inputs) * 4;
  for (let row = 0; row < rows; row++) {
    for (let at = 0; at < bytes; at += 16) {
      const low = inline.always(scaledPair(source, columns + at, centers + 2 * at, factors + 2 * at));
      const high = inline.always(
        scaledPair(source, columns + at + 8, centers + 2 * at + 16, factors + 2 * at + 16),
      );
      v128.store(records + at, v128.shuffle<f64>(low, high, 0, 2));
    }
    store<f32>(records + inputs * 4, 1);
    records += bytes + 16;
    source += sourceColumns * 8;
  }
}

export function squeezeRows(records: usize, inputs: i32, rows: i32, squeezes: usize): void {
  const bytes = paddedWidth(inputs) * 4;
  // Far beyond where the clip is flat, and short of where a square overflows.
  const limit = f32x4.splat(1e15);
  for (let row = 0; row < rows; row++) {
    for (let at = 0; at < bytes; at += 16) {
      const value = f32x4.pmin(f32x4.pmax(v128.load(records + at), f32x4.neg(limit)), limit);
      const squeezed = f32x4.mul(value, v128.load(squeezes + at));
      const length = f32x4.sqrt(f32x4.add(f32x4.splat(1), f32x4.mul(squeezed, squeezed)));
      v128.store(records + at, f32x4.div(value, length));
    }
    records += bytes + 16;
  }
}

/** Raises each of a padded run of `extents` to the largest size that its input has in these records. */
export function addExtents(extents: usize, records: usize, inputs: i32, rows: i32): void {
  const bytes = paddedWidth(inputs) * 4;
  for (let at = 0; at < bytes; at += 16) {
    let highest = v128.load(extents + at);
    let lowest = f32x4.splat(0);
    for (let row = 0, place = records + at; row < rows; row++, place += bytes + 16) {
      const values = v128.load(place);
      highest = f32x4.pmax(highest, values);
      lowest = f32x4.pmin(lowest, values);
    }
    v128.store(extents + at, f32x4.pmax(highest, f32x4.neg(lowest)));
  }
}

/** Writes the labels (i32) and weights (f64, over `unit`) of `rows` records. With no weights, each is 1. */
export function labelRows(
  records: usize,
  inputs: i32,
  rows: i32,
  labels: usize,
  weights: usize,
  unit: f64,
): void {
  const bytes = paddedWidth(inputs) * 4;
  for (let row = 0; row < rows; row++) {
    store<i32>(records + bytes, load<i32>(labels + row * 4));
    store<f32>(records + bytes, weights ? f32(load<f64>(weights + row * 8) / unit) : 1, 4);
    records += bytes + 16;
  }
}

export function shuffle(order: usize, count: i32, seed: u32): void {
  for (let last = count - 1; last > 0; last--) {
    const other = order + below(inline.always(randomBits(seed, last)), last + 1) * 4;
    const held = load<i32>(order + last * 4);
    store<i32>(order + last * 4, load<i32>(other));
    store<i32>(other, held);
  }
}

/**
 * Fills a tile with the records that `order` lists, and returns their total weight. Places that pad the tile
 * repeat the last record with a weight of 0.
 */
export function gather(tile: usize, records: usize, inputs: i32, order: usize, rows: i32): f32 {
  const bytes = paddedWidth(inputs) * 4 + 16;
  const used = i32(usedBytes(rows));
  const last = (rows - 1) * 4;
  for (let at = 0; at < used; at += 16) {
    const first = records + load<i32>(order + min(at, last)) * bytes;
    const second = records + load<i32>(order + min(at + 4, last)) * bytes;
    const third = records + load<i32>(order + min(at + 8, last)) * bytes;
    const fourth = records + load<i32>(order + min(at + 12, last)) * bytes;
    inline.always(transposeFour(tile + at, lineBytes, first, second, third, fourth, bytes));
  }
  const weights = tile + (paddedWidth(inputs) + 1) * lineBytes;
  for (let at = rows * 4; at < used; at += 4) store<f32>(weights + at, 0);
  let total = f32x4.splat(0);
  for (let at = 0; at < used; at += 16) total = f32x4.add(total, v128.load(weights + at));
  return sumLanes(total);
}
