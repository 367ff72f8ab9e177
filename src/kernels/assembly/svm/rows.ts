// Points are f32, in panels of 16: the 16 values of the first column, then those of the second, and so on.
// A point's address is that of its first value. Every `count` is a multiple of 16.

// The engine rebuilds a literal vector in every turn of a loop, but keeps one that was loaded in a register.
// In order: -log2(e); a power below which a kernel value changes no sum, and would breed slow denormals; a number
// whose addition rounds to a biased exponent; and the terms of 2^x on -0.5 to 0.5.
const constants = memory.data<f32>([
  -Mathf.LOG2E,
  -60,
  12583039,
  1,
  Mathf.LN2,
  0.24022242,
  0.055507337,
  0.009671513,
  0.0013264727,
]);

/** Replaces each x, of 0 or more, with e^-x, to a relative error of about 2e-7. */
function decay(start: usize, end: usize): void {
  const toPower = v128.load32_splat(constants);
  const floor = v128.load32_splat(constants, 4);
  const rounder = v128.load32_splat(constants, 8);
  const one = v128.load32_splat(constants, 12);
  const first = v128.load32_splat(constants, 16);
  const second = v128.load32_splat(constants, 20);
  const third = v128.load32_splat(constants, 24);
  const fourth = v128.load32_splat(constants, 28);
  const fifth = v128.load32_splat(constants, 32);
  for (let at = start; at < end; at += 16) {
    const power = f32x4.pmax(f32x4.mul(v128.load(at), toPower), floor);
    const shifted = f32x4.add(power, rounder);
    const rest = f32x4.sub(power, f32x4.sub(shifted, rounder));
    const square = f32x4.mul(rest, rest);
    const high = f32x4.mul(square, f32x4.add(fourth, f32x4.mul(rest, fifth)));
    const curve = f32x4.mul(square, f32x4.add(f32x4.add(second, f32x4.mul(rest, third)), high));
    const fraction = f32x4.add(f32x4.add(one, f32x4.mul(rest, first)), curve);
    v128.store(at, f32x4.mul(fraction, i32x4.shl(shifted, 23)));
  }
}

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
  decay(row, end);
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
