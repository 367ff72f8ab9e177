import { panelBytes } from "./panels";

function storeRow(output: usize, low: v128, high: v128, leftStep: usize, right: usize, adds: bool): void {
  const step = v128.load32_splat(leftStep);
  low = f32x4.mul(f32x4.mul(f32x4.convert_i32x4_s(low), step), v128.load(right));
  high = f32x4.mul(f32x4.mul(f32x4.convert_i32x4_s(high), step), v128.load(right, 16));
  if (adds) {
    low = f32x4.add(low, v128.load(output));
    high = f32x4.add(high, v128.load(output, 16));
  }
  v128.store(output, low);
  v128.store(output, high, 16);
}

/** Half a panel by a whole one: eight sums, which with their operands just fit the registers. */
function block(
  output: usize,
  stride: usize,
  left: usize,
  right: usize,
  rows: i32,
  depth: i32,
  adds: bool,
): void {
  let sum00 = i32x4.splat(0);
  let sum01 = i32x4.splat(0);
  let sum10 = i32x4.splat(0);
  let sum11 = i32x4.splat(0);
  let sum20 = i32x4.splat(0);
  let sum21 = i32x4.splat(0);
  let sum30 = i32x4.splat(0);
  let sum31 = i32x4.splat(0);
  let leftAt = left;
  let rightAt = right;
  const end = right + depth * 16;
  do {
    const right0 = v128.load(rightAt, 32);
    const right1 = v128.load(rightAt, 48);
    const left0 = v128.load32_splat(leftAt, 32);
    sum00 = i32x4.add(sum00, i32x4.dot_i16x8_s(left0, right0));
    sum01 = i32x4.add(sum01, i32x4.dot_i16x8_s(left0, right1));
    const left1 = v128.load32_splat(leftAt, 36);
    sum10 = i32x4.add(sum10, i32x4.dot_i16x8_s(left1, right0));
    sum11 = i32x4.add(sum11, i32x4.dot_i16x8_s(left1, right1));
    const left2 = v128.load32_splat(leftAt, 40);
    sum20 = i32x4.add(sum20, i32x4.dot_i16x8_s(left2, right0));
    sum21 = i32x4.add(sum21, i32x4.dot_i16x8_s(left2, right1));
    const left3 = v128.load32_splat(leftAt, 44);
    sum30 = i32x4.add(sum30, i32x4.dot_i16x8_s(left3, right0));
    sum31 = i32x4.add(sum31, i32x4.dot_i16x8_s(left3, right1));
    leftAt += 32;
    rightAt += 32;
  } while (rightAt < end);
  inline.always(storeRow(output, sum00, sum01, left, right, adds));
  if (rows > 1) inline.always(storeRow(output + stride, sum10, sum11, left + 4, right, adds));
  if (rows > 2) inline.always(storeRow(output + 2 * stride, sum20, sum21, left + 8, right, adds));
  if (rows > 3) inline.always(storeRow(output + 3 * stride, sum30, sum31, left + 12, right, adds));
}

/**
 * Sets output[row][column], or with `adds` adds to it, the dot product of those vectors of the left and right
 * panels. Rows are `stride` bytes apart, and are written in whole blocks of eight columns.
 */
export function multiplyPanels(
  output: usize,
  stride: usize,
  left: usize,
  right: usize,
  rows: i32,
  depth: i32,
  columns: i32,
  adds: bool,
): void {
  const bytes = panelBytes(depth);
  for (let row = 0; row < rows; row += 4, output += 4 * stride) {
    const half = left + (row >> 3) * bytes + (row & 4) * 4;
    for (let column = 0, panel = right; column < columns; column += 8, panel += bytes)
      inline.always(block(output + column * 4, stride, half, panel, rows - row, depth, adds));
  }
}
