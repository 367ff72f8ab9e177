import { Node } from "./records";
import { columnAt, countOf, data, rules, scratch } from "./state";

/* One-hot tables are mostly columns of two levels, or flags. Kept row by row, 32 are counted in one step. */

const stripeWidth = 32;
const mostInByte = 255;

function stripeCount(): i32 {
  return (data.flagCount + stripeWidth - 1) / stripeWidth;
}

export function flagBytes(): f64 {
  return f64(stripeCount() * stripeWidth) * f64(data.rowCount);
}

/** Copies the rows from `start` to `end` of every ranked flag column into `flags`. */
export function storeFlags(flags: usize, start: i32, end: i32): void {
  data.flags = flags;
  for (let feature = 0; feature < data.columnCount; feature++) {
    const flag = columnAt(feature).flag;
    if (flag < 0) continue;
    const levels = columnAt(feature).levels;
    const target = flags + (flag & -stripeWidth) * data.rowCount + (flag & (stripeWidth - 1));
    for (let row = start; row < end; row++) store<u8>(target + row * stripeWidth, load<u8>(levels + row));
  }
}

/** Whether to count all flags at once, rather than those that the node draws one by one. */
export function prefersCounting(node: Node): bool {
  const steps = i64(stripeCount() * ((node.classCount + 1) >> 1));
  return rules.isEven && 3 * steps * data.columnCount < i64(data.flagCount) * rules.maxFeatures;
}

function addWords(counts: usize, words: v128, kept: v128): void {
  v128.store(counts, i32x4.add(v128.and(v128.load(counts), kept), i32x4.extend_low_i16x8_u(words)));
  v128.store(counts, i32x4.add(v128.and(v128.load(counts, 16), kept), i32x4.extend_high_i16x8_u(words)), 16);
}

function addBytes(counts: usize, bytes: v128, kept: v128): void {
  addWords(counts, i16x8.extend_low_i8x16_u(bytes), kept);
  addWords(counts + 32, i16x8.extend_high_i8x16_u(bytes), kept);
}

/** Counts one stripe for the classes `label` and the next, in bytes that are emptied before they overflow. */
function countStripe(stripe: usize, count: i32, label: i32, counts: usize, nextCounts: usize): void {
  const rows = scratch.sampleRows;
  const labels = scratch.sampleLabels;
  const first = i32x4.splat(label);
  const second = i32x4.splat(label + 1);
  for (let start = 0; start < count; start += mostInByte) {
    let firstLower = i8x16.splat(0);
    let firstUpper = firstLower;
    let secondLower = firstLower;
    let secondUpper = firstLower;
    for (let at = start * 4, end = min(count, start + mostInByte) * 4; at < end; at += 4) {
      const flags = stripe + load<i32>(rows + at) * stripeWidth;
      const lower = v128.load(flags);
      const upper = v128.load(flags, 16);
      const own = v128.load32_splat(labels + at);
      const isFirst = i32x4.eq(own, first);
      const isSecond = i32x4.eq(own, second);
      firstLower = i8x16.add(firstLower, v128.and(lower, isFirst));
      firstUpper = i8x16.add(firstUpper, v128.and(upper, isFirst));
      secondLower = i8x16.add(secondLower, v128.and(lower, isSecond));
      secondUpper = i8x16.add(secondUpper, v128.and(upper, isSecond));
    }
    const kept = i32x4.splat(-i32(start > 0));
    addBytes(counts, firstLower, kept);
    addBytes(counts + 64, firstUpper, kept);
    addBytes(nextCounts, secondLower, kept);
    addBytes(nextCounts + 64, secondUpper, kept);
  }
}

/** Counts the flags that are set in each class of the loaded node. */
export function countFlags(node: Node): void {
  const width = stripeCount() * stripeWidth;
  for (let label = 0; label < node.classCount; label++) {
    const mass = load<i64>(scratch.classMasses + label * 8);
    store<i64>(scratch.rowMasses + label * 8, mass / countOf(mass));
    for (let flag = 0; (label & 1) === 0 && flag < width; flag += stripeWidth) {
      const counts = scratch.flagCounts + (label * width + flag) * 4;
      countStripe(data.flags + flag * data.rowCount, countOf(node.mass), label, counts, counts + width * 4);
    }
  }
}

/** After `countFlags`, sums by class, into `scratch.leftMasses`, the rows without a flag. Returns their mass. */
export function sumUnflagged(node: Node, flag: i32): i64 {
  const step = ((data.flagCount + stripeWidth - 1) & -stripeWidth) * 4;
  let left: i64 = 0;
  for (
    let at = 0, counts = scratch.flagCounts + flag * 4;
    at < node.classCount * 8;
    at += 8, counts += step
  ) {
    const mass = load<i64>(scratch.classMasses + at) - load<i64>(scratch.rowMasses + at) * load<i32>(counts);
    store<i64>(scratch.leftMasses + at, mass);
    left += mass;
  }
  return left;
}
