// Points are f32, in panels of 16: the 16 values of the first column, then those of the second, and so on, and
// last half of each point's squared length. A point's address is that of its first value. Every `count` is a
// multiple of 16, and `scratch` has 4 bytes for each column.
import { decay } from "./decay";

/** Beyond this half squared length, a distance that is taken from dot products loses too many digits. */
const farAway: f32 = 8;

/** Fills in the half squared lengths, rounded as the dot products are, so that equal points are 0 apart. */
export function measurePoints(panels: usize, count: i32, columns: i32): void {
  for (let index = 0; index < count; index += 4) {
    let at = panels + (index & ~15) * (columns + 1) * 4 + (index & 15) * 4;
    let total = f32x4.splat(0);
    for (let column = 0; column < columns; column++, at += 64) {
      total = f32x4.add(total, f32x4.mul(v128.load(at), v128.load(at)));
    }
    v128.store(at, f32x4.mul(total, f32x4.splat(0.5)));
  }
}

/** point · x for each x of the panels. The point's zeros, which are most of a one-hot row, are skipped. */
export function linearRow(
  point: usize,
  panels: usize,
  count: i32,
  columns: i32,
  scratch: usize,
  row: usize,
): void {
  let listEnd = scratch;
  for (let offset = 0; offset < columns * 64; offset += 64) {
    store<u32>(listEnd, offset);
    listEnd += usize(load<f32>(point + offset) !== 0) << 2;
  }
  for (
    let out = row, end = row + count * 4, panel = panels;
    out < end;
    out += 64, panel += (columns + 1) * 64
  ) {
    let first = f32x4.splat(0);
    let second = first;
    let third = first;
    let fourth = first;
    for (let entry = scratch; entry < listEnd; entry += 4) {
      const offset = load<u32>(entry);
      const value = v128.load32_splat(point + offset);
      const at = panel + offset;
      first = f32x4.add(first, f32x4.mul(v128.load(at), value));
      second = f32x4.add(second, f32x4.mul(v128.load(at, 16), value));
      third = f32x4.add(third, f32x4.mul(v128.load(at, 32), value));
      fourth = f32x4.add(fourth, f32x4.mul(v128.load(at, 48), value));
    }
    v128.store(out, first);
    v128.store(out, second, 16);
    v128.store(out, third, 32);
    v128.store(out, fourth, 48);
  }
}

function halfDistance(own: v128, other: v128, dot: v128): v128 {
  return f32x4.pmax(f32x4.sub(f32x4.add(own, other), dot), f32x4.splat(0));
}

/** Turns a row of dot products into half squared distances. */
function dotsToDistances(point: usize, panels: usize, count: i32, columns: i32, row: usize): void {
  const own = v128.load32_splat(point + columns * 64);
  let lengths = panels + columns * 64;
  for (let out = row, end = row + count * 4; out < end; out += 64, lengths += (columns + 1) * 64) {
    v128.store(out, inline.always(halfDistance(own, v128.load(lengths), v128.load(out))));
    v128.store(out, inline.always(halfDistance(own, v128.load(lengths, 16), v128.load(out, 16))), 16);
    v128.store(out, inline.always(halfDistance(own, v128.load(lengths, 32), v128.load(out, 32))), 32);
    v128.store(out, inline.always(halfDistance(own, v128.load(lengths, 48), v128.load(out, 48))), 48);
  }
}

/** Half squared distances from differences, which do not cancel. */
function exactDistances(point: usize, panels: usize, count: i32, columns: i32, row: usize): void {
  for (let out = row, end = row + count * 4, at = panels; out < end; out += 64, at += 64) {
    let first = f32x4.splat(0);
    let second = first;
    let third = first;
    let fourth = first;
    for (let cell = point, pointEnd = point + columns * 64; cell < pointEnd; cell += 64, at += 64) {
      const value = v128.load32_splat(cell);
      first = inline.always(addSquaredGap(first, v128.load(at), value));
      second = inline.always(addSquaredGap(second, v128.load(at, 16), value));
      third = inline.always(addSquaredGap(third, v128.load(at, 32), value));
      fourth = inline.always(addSquaredGap(fourth, v128.load(at, 48), value));
    }
    const half = f32x4.splat(0.5);
    v128.store(out, f32x4.mul(first, half));
    v128.store(out, f32x4.mul(second, half), 16);
    v128.store(out, f32x4.mul(third, half), 32);
    v128.store(out, f32x4.mul(fourth, half), 48);
  }
}

function addSquaredGap(total: v128, value: v128, other: v128): v128 {
  const gap = f32x4.sub(value, other);
  return f32x4.add(total, f32x4.mul(gap, gap));
}

/** exp(-|point - x|²) for each x of the panels. */
export function radialRow(
  point: usize,
  panels: usize,
  count: i32,
  columns: i32,
  scratch: usize,
  row: usize,
): void {
  if (load<f32>(point + columns * 64) > farAway) exactDistances(point, panels, count, columns, row);
  else {
    linearRow(point, panels, count, columns, scratch, row);
    dotsToDistances(point, panels, count, columns, row);
  }
  decay(row, row + count * 4);
}
