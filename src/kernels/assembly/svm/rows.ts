// Points are f32, in panels of 16: the 16 values of the first column, then those of the second, and so on.
// A point's address is that of its first value. Every `count` is a multiple of 16.
import { exp4 } from "../shared/math";

/** Below this a kernel value changes no sum, and its products would be slow denormals. */
const smallestExponent: f32 = -40;

function addSquaredGap(total: v128, value: v128, other: v128): v128 {
  const gap = f32x4.sub(value, other);
  return f32x4.add(total, f32x4.mul(gap, gap));
}

/**
 * exp(-|point - x|²) for each x of the panels. Differences cost more than dot products, but do not cancel
 * for points that lie far from the centre.
 */
export function radialRow(point: usize, panels: usize, count: i32, columns: i32, row: usize): void {
  const end = row + count * 4;
  const pointEnd = point + columns * 64;
  for (let out = row, at = panels; out < end; out += 64) {
    let first = f32x4.splat(0);
    let second = first;
    let third = first;
    let fourth = first;
    for (let cell = point; cell < pointEnd; cell += 64, at += 64) {
      const value = v128.load32_splat(cell);
      first = inline.always(addSquaredGap(first, v128.load(at), value));
      second = inline.always(addSquaredGap(second, v128.load(at, 16), value));
      third = inline.always(addSquaredGap(third, v128.load(at, 32), value));
      fourth = inline.always(addSquaredGap(fourth, v128.load(at, 48), value));
    }
    v128.store(out, first);
    v128.store(out, second, 16);
    v128.store(out, third, 32);
    v128.store(out, fourth, 48);
  }
  const floor = f32x4.splat(smallestExponent);
  for (let out = row; out < end; out += 16) {
    v128.store(out, inline.always(exp4(f32x4.pmax(f32x4.neg(v128.load(out)), floor))));
  }
}

/** point · x for each x of the panels. */
export function linearRow(point: usize, panels: usize, count: i32, columns: i32, row: usize): void {
  const end = row + count * 4;
  const pointEnd = point + columns * 64;
  for (let out = row, at = panels; out < end; out += 64) {
    let first = f32x4.splat(0);
    let second = first;
    let third = first;
    let fourth = first;
    for (let cell = point; cell < pointEnd; cell += 64, at += 64) {
      const value = v128.load32_splat(cell);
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

/** totals += factor x row */
export function addRow(totals: usize, row: usize, factor: f32, count: i32): void {
  const factors = f32x4.splat(factor);
  for (let at: usize = 0, end: usize = count * 4; at < end; at += 32) {
    const from = row + at;
    const to = totals + at;
    v128.store(to, f32x4.add(v128.load(to), f32x4.mul(v128.load(from), factors)));
    v128.store(to, f32x4.add(v128.load(to, 16), f32x4.mul(v128.load(from, 16), factors)), 16);
  }
}

/** row[i] = source[positions[i]] */
export function gatherRow(source: usize, positions: usize, count: i32, row: usize): void {
  for (let at: usize = 0, end: usize = count * 4; at < end; at += 16) {
    const from = positions + at;
    const to = row + at;
    store<u32>(to, load<u32>(source + (load<u32>(from) << 2)));
    store<u32>(to, load<u32>(source + (load<u32>(from, 4) << 2)), 4);
    store<u32>(to, load<u32>(source + (load<u32>(from, 8) << 2)), 8);
    store<u32>(to, load<u32>(source + (load<u32>(from, 12) << 2)), 12);
  }
}
