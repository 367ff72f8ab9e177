import { Column, entryAt, entryBytes } from "./records";
import { gatherFour } from "./samples";
import { scratch } from "./state";

const histogramCells = 1 << 15;
const largestDigit = 11;
const shortBits = 6;
const shortCount = 40;

export const histogramBytes: usize = histogramCells * 8;
export const counterBytes: usize = 4 << largestDigit;

/** One entry for each level and class that has rows. */
function tally(column: Column, count: i32, classCount: i32): usize {
  const levels = column.levels;
  const shift = column.shift;
  const mask = column.mask;
  const histogram = scratch.histogram;
  const rows = scratch.sampleRows;
  const labels = scratch.sampleLabels;
  const masses = scratch.sampleMasses;
  for (let at = 0; at < count * 4; at += 4) {
    const level = load<i32>(levels + (load<i32>(rows + at) << shift)) & mask;
    const cell = histogram + (level * classCount + load<i32>(labels + at)) * 8;
    store<i64>(cell, load<i64>(cell) + load<i64>(masses + at * 2));
  }
  let target = scratch.entries;
  for (let level = 0, cell = histogram, levelCount = column.levelCount; level < levelCount; level++) {
    for (let label = 0; label < classCount; label++, cell += 8) {
      const mass = load<i64>(cell);
      store<i64>(cell, 0);
      writeEntry(target, level, label, mass);
      target += usize(mass !== 0) * entryBytes;
    }
  }
  return target;
}

function writeEntry(target: usize, level: i32, label: i32, mass: i64): void {
  const entry = entryAt(target);
  entry.level = level;
  entry.label = label;
  entry.mass = mass;
}

/** An entry's place is the number of smaller keys. Quadratic, but with no branch to mispredict. */
function sortShort(column: Column, count: i32): void {
  const rows = scratch.sampleRows;
  const labels = scratch.sampleLabels;
  const masses = scratch.sampleMasses;
  const entries = scratch.entries;
  const keys = scratch.keys;
  const places = scratch.counters;
  const mask = i32x4.splat(column.mask);
  for (let index = 0; index < count; index += 4) {
    const four = v128.and(gatherFour(rows + index * 4, column.levels, column.shift), mask);
    const positions = i32x4.add(i32x4.splat(index), i32x4(0, 1, 2, 3));
    v128.store(keys + index * 4, v128.or(i32x4.shl(four, shortBits), positions));
  }
  for (let first = 0; first < count; first += 8) {
    const lower = v128.load(keys + first * 4);
    const upper = v128.load(keys + first * 4, 16);
    let lowerPlaces = i32x4.splat(0);
    let upperPlaces = i32x4.splat(0);
    for (let at = keys, end = keys + count * 4; at < end; at += 4) {
      const other = v128.load32_splat(at);
      lowerPlaces = i32x4.sub(lowerPlaces, i32x4.gt_s(lower, other));
      upperPlaces = i32x4.sub(upperPlaces, i32x4.gt_s(upper, other));
    }
    v128.store(places + first * 4, lowerPlaces);
    v128.store(places + first * 4, upperPlaces, 16);
  }
  for (let at = 0; at < count * 4; at += 4) {
    const target = entries + load<i32>(places + at) * entryBytes;
    writeEntry(target, load<i32>(keys + at) >> shortBits, load<i32>(labels + at), load<i64>(masses + at * 2));
  }
}

/** Moves a counter on by one entry, and returns where it stood. */
function countEntry(counter: usize): usize {
  const place = load<usize>(counter);
  store<usize>(counter, place + entryBytes);
  return place;
}

/** Turns byte counts into the addresses where each bucket starts. */
function startBuckets(counters: usize, bucketCount: i32, start: usize): void {
  const zero = i32x4.splat(0);
  let carried = i32x4.splat(i32(start));
  for (let at = counters, end = counters + bucketCount * 4; at < end; at += 16) {
    const sizes = v128.load(at);
    let sums = i32x4.add(sizes, v128.shuffle<i32>(zero, sizes, 3, 4, 5, 6));
    sums = i32x4.add(i32x4.add(sums, v128.shuffle<i32>(zero, sums, 2, 3, 4, 5)), carried);
    v128.store(at, i32x4.sub(sums, sizes));
    carried = v128.shuffle<i32>(sums, sums, 3, 3, 3, 3);
  }
}

function clearCounters(counters: usize, bucketCount: i32): void {
  for (let at = counters, end = counters + bucketCount * 4; at < end; at += 16)
    v128.store(at, i32x4.splat(0));
}

/** Gathers the levels into `scratch.keys`, and counts the lowest digit. */
function countFirstDigit(column: Column, count: i32, digitMask: i32, counters: usize): void {
  const rows = scratch.sampleRows;
  const keys = scratch.keys;
  const levels = column.levels;
  const shift = column.shift;
  const mask = column.mask;
  clearCounters(counters, digitMask + 1);
  for (let at = 0; at < count * 4; at += 4) {
    const level = load<i32>(levels + (load<i32>(rows + at) << shift)) & mask;
    store<i32>(keys + at, level);
    countEntry(counters + (level & digitMask) * 4);
  }
}

/** Makes entries of the samples in the order of the lowest digit. */
function dealSamples(count: i32, digitMask: i32, counters: usize): void {
  const keys = scratch.keys;
  const labels = scratch.sampleLabels;
  const masses = scratch.sampleMasses;
  for (let at = 0; at < count * 4; at += 4) {
    const level = load<i32>(keys + at);
    const place = countEntry(counters + (level & digitMask) * 4);
    writeEntry(place, level, load<i32>(labels + at), load<i64>(masses + at * 2));
  }
}

/** A radix sort with about as many buckets as rows. */
function sortLong(column: Column, count: i32): void {
  const bits = 32 - clz(column.levelCount - 1);
  const widest = min(largestDigit, 34 - clz(count));
  const passes = (bits + widest - 1) / widest;
  const digitBits = (bits + passes - 1) / passes;
  const digitMask = (1 << digitBits) - 1;
  const counters = scratch.counters;
  const keys = scratch.keys;
  let sorted = passes & 1 ? scratch.entries : scratch.spareEntries;
  countFirstDigit(column, count, digitMask, counters);
  startBuckets(counters, digitMask + 1, sorted);
  dealSamples(count, digitMask, counters);
  for (let done = digitBits; done < bits; done += digitBits) {
    const source = sorted;
    sorted = source === scratch.entries ? scratch.spareEntries : scratch.entries;
    clearCounters(counters, digitMask + 1);
    for (let at = keys, end = keys + count * 4; at < end; at += 4)
      countEntry(counters + ((load<i32>(at) >> done) & digitMask) * 4);
    startBuckets(counters, digitMask + 1, sorted);
    for (let at = source, end = source + count * entryBytes; at < end; at += entryBytes)
      v128.store(countEntry(counters + ((entryAt(at).level >> done) & digitMask) * 4), v128.load(at));
  }
}

/** Fills `scratch.entries` from the samples, in the order of a column's levels. Returns where they end. */
export function orderEntries(column: Column, count: i32, classCount: i32): usize {
  if (i64(column.levelCount) * classCount <= min(histogramCells, 2 * count))
    return tally(column, count, classCount);
  if (count <= shortCount) sortShort(column, count);
  else sortLong(column, count);
  return scratch.entries + count * entryBytes;
}
