import { held } from "../shared/held";
import { laneTotals } from "../shared/math";

// The operands of a rounded product, as 16-bit whole numbers.
//
// Each vector that enters a dot product is scaled to a length of 32767 and rounded. No value then overflows 16
// bits, and by Cauchy and Schwarz no dot product overflows 32. A panel holds eight such vectors: first the f32 worth
// of a step in each, then for every two places of their depth, each vector's pair of values.

/** The length that vectors get; 1.5 x 2^23, which rounds what it is added to; and a square that keeps 0 / 0 away. */
const constants = memory.data<f32>([32767, 12582912, 1e-30]);

export function panelBytes(depth: i32): usize {
  return 32 + usize((depth + 3) >> 2) * 64;
}

function addSquare(total: v128, values: v128): v128 {
  return f32x4.add(total, f32x4.mul(values, values));
}

/** Stores the steps of four vectors with these squared lengths, and returns the factors that scale them. */
function storeSteps(steps: usize, squares: v128): v128 {
  const lengths = f32x4.sqrt(f32x4.add(squares, v128.load32_splat(constants, 8)));
  const factors = f32x4.div(v128.load32_splat(constants), lengths);
  v128.store(steps, f32x4.div(lengths, v128.load32_splat(constants)));
  return held(factors);
}

/** Each lane's low 16 bits are the rounded product. */
function rounded(values: v128, factors: v128, rounder: v128): v128 {
  return f32x4.add(f32x4.mul(values, factors), rounder);
}

function pairs(first: v128, second: v128): v128 {
  return v128.shuffle<i16>(first, i32x4.shl(second, 16), 0, 9, 2, 11, 4, 13, 6, 15);
}

/** Packs the columns of `depth` lines that are `stride` bytes apart. It reads whole blocks of eight columns. */
export function packColumns(panels: usize, lines: usize, stride: usize, columns: i32, depth: i32): void {
  const rounder = v128.load32_splat(constants, 4);
  for (let column = 0; column < columns; column += 8, lines += 32, panels += panelBytes(depth)) {
    const end = lines + stride * (depth & ~1);
    let low = f32x4.splat(0);
    let high = f32x4.splat(0);
    let nextLow = f32x4.splat(0);
    let nextHigh = f32x4.splat(0);
    for (let line = lines; line < end; line += 2 * stride) {
      low = addSquare(low, v128.load(line));
      high = addSquare(high, v128.load(line, 16));
      nextLow = addSquare(nextLow, v128.load(line + stride));
      nextHigh = addSquare(nextHigh, v128.load(line + stride, 16));
    }
    if (depth & 1) {
      low = addSquare(low, v128.load(end));
      high = addSquare(high, v128.load(end, 16));
    }
    low = inline.always(storeSteps(panels, f32x4.add(low, nextLow)));
    high = inline.always(storeSteps(panels + 16, f32x4.add(high, nextHigh)));
    let at = panels + 32;
    for (let line = lines; line < end; line += 2 * stride, at += 32) {
      const next = line + stride;
      v128.store(at, pairs(rounded(v128.load(line), low, rounder), rounded(v128.load(next), low, rounder)));
      v128.store(
        at,
        pairs(rounded(v128.load(line, 16), high, rounder), rounded(v128.load(next, 16), high, rounder)),
        16,
      );
    }
    if (depth & 1) {
      v128.store(at, pairs(rounded(v128.load(end), low, rounder), rounder));
      v128.store(at, pairs(rounded(v128.load(end, 16), high, rounder), rounder), 16);
    }
  }
}

function wholeNumbers(at: usize, factor: v128, rounder: v128): v128 {
  return i32x4.sub(rounded(v128.load(at), factor, rounder), rounder);
}

/** Packs four lines into half a panel. */
function packFour(half: usize, lines: usize, stride: usize, bytes: usize): void {
  const end = lines + bytes;
  let first = f32x4.splat(0);
  let second = f32x4.splat(0);
  let third = f32x4.splat(0);
  let fourth = f32x4.splat(0);
  for (let at = lines; at < end; at += 16) {
    first = addSquare(first, v128.load(at));
    second = addSquare(second, v128.load(at + stride));
    third = addSquare(third, v128.load(at + 2 * stride));
    fourth = addSquare(fourth, v128.load(at + 3 * stride));
  }
  const factors = inline.always(storeSteps(half, inline.always(laneTotals(first, second, third, fourth))));
  first = held(v128.shuffle<f32>(factors, factors, 0, 0, 0, 0));
  second = held(v128.shuffle<f32>(factors, factors, 1, 1, 1, 1));
  third = held(v128.shuffle<f32>(factors, factors, 2, 2, 2, 2));
  fourth = held(v128.shuffle<f32>(factors, factors, 3, 3, 3, 3));
  const rounder = v128.load32_splat(constants, 4);
  for (let at = lines; at < end; at += 16, half += 64) {
    const front = i16x8.narrow_i32x4_s(
      inline.always(wholeNumbers(at, first, rounder)),
      inline.always(wholeNumbers(at + stride, second, rounder)),
    );
    const back = i16x8.narrow_i32x4_s(
      inline.always(wholeNumbers(at + 2 * stride, third, rounder)),
      inline.always(wholeNumbers(at + 3 * stride, fourth, rounder)),
    );
    v128.store(half, v128.shuffle<i32>(front, back, 0, 2, 4, 6), 32);
    v128.store(half, v128.shuffle<i32>(front, back, 1, 3, 5, 7), 64);
  }
}

/** Packs `count` lines that are `stride` bytes apart. It reads whole blocks of four lines and four places. */
export function packLines(panels: usize, lines: usize, stride: usize, count: i32, depth: i32): void {
  for (let line = 0; line < count; line += 8, lines += 8 * stride, panels += panelBytes(depth)) {
    packFour(panels, lines, stride, depth * 4);
    if (line + 4 < count) packFour(panels + 16, lines + 4 * stride, stride, depth * 4);
    // With steps of 0, whatever the other half holds adds nothing to a product.
    else v128.store(panels, f32x4.splat(0), 16);
  }
}
