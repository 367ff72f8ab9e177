import { held } from "../shared/held";
import { Column, entryAt, entryBytes } from "./records";
import { gatherFour } from "./samples";
import { scratch } from "./state";

const histogramCells = 1 << 15;
const largestDigit = 11;
const shortBits = 6;
const shortCount = 40;

export const histogramBytes: usize = histogramCells * 8;
export const counterBytes: usize = 4 << largestDigit;

// Many processors hold every load back until the addresses of all earlier stores are known. So a loop that stores
// where the data says first finds the places in a pass of their own, and then reads four of them before it stores.

/** Writes to `scratch.keys` the address of each sample's cell in the histogram. */
function findCells(column: Column, count: i32, classCount: i32): void {
  const rows = scratch.sampleRows;
  const labels = scratch.sampleLabels;
  const cells = scratch.keys;
  const levels = column.levels;
  const shift = column.shift;
  const mask = held(i32x4.splat(column.mask));
  const stride = held(i32x4.splat(classCount));
  const histogram = held(i32x4.splat(i32(scratch.histogram)));
  for (let at = 0; at < count * 4; at += 16) {
    const four = v128.and(gatherFour(rows + at, levels, shift), mask);
    // Both factors fit 16 bits, where multiplying is quicker.
    const places = i32x4.add(i32x4.dot_i16x8_s(four, stride), v128.load(labels + at));
    v128.store(cells + at, i32x4.add(i32x4.shl(places, 3), histogram));
  }
}

/** One entry for each level and class that has rows. */
function tally(column: Column, count: i32, classCount: i32): usize {
  const histogram = scratch.histogram;
  findCells(column, count, classCount);
  for (
    let at = scratch.keys, end = at + count * 4, masses = scratch.sampleMasses;
    at < end;
    at += 16, masses += 32
  ) {
    const first = load<usize>(at);
    const second = load<usize>(at, 4);
    const third = load<usize>(at, 8);
    const fourth = load<usize>(at, 12);
    store<i64>(first, load<i64>(first) + load<i64>(masses));
    store<i64>(second, load<i64>(second) + load<i64>(masses, 8));
    store<i64>(third, load<i64>(third) + load<i64>(masses, 16));
    store<i64>(fourth, load<i64>(fourth) + load<i64>(masses, 24));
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

/** Writes the samples as entries from `target` on, and their levels to `scratch.keys`. */
function listEntries(column: Column, count: i32, target: usize): void {
  const rows = scratch.sampleRows;
  const labels = scratch.sampleLabels;
  const masses = scratch.sampleMasses;
  const keys = scratch.keys;
  const levels = column.levels;
  const shift = column.shift;
  const mask = held(i32x4.splat(column.mask));
  for (let at = 0; at < count * 4; at += 16, target += 4 * entryBytes) {
    const four = v128.and(gatherFour(rows + at, levels, shift), mask);
    const early = v128.shuffle<i32>(four, v128.load(labels + at), 0, 4, 1, 5);
    const late = v128.shuffle<i32>(four, v128.load(labels + at), 2, 6, 3, 7);
    const earlyMasses = v128.load(masses + at * 2);
    const lateMasses = v128.load(masses + at * 2, 16);
    v128.store(keys + at, four);
    v128.store(target, v128.shuffle<i64>(early, earlyMasses, 0, 2));
    v128.store(target, v128.shuffle<i64>(early, earlyMasses, 1, 3), 16);
    v128.store(target, v128.shuffle<i64>(late, lateMasses, 0, 2), 32);
    v128.store(target, v128.shuffle<i64>(late, lateMasses, 1, 3), 48);
  }
}

/** The counter of a digit of the level at `key`. */
function counterOf(key: usize, shift: i32, digitMask: i32, counters: usize): usize {
  return counters + ((load<i32>(key) >> shift) & digitMask) * 4;
}

/** Copies entries to `target` in the order of one digit of their levels. */
function deal(source: usize, target: usize, count: i32, shift: i32, digitMask: i32): void {
  const counters = scratch.counters;
  clearCounters(counters, digitMask + 1);
  for (let at = scratch.keys, end = at + count * 4; at < end; at += 16) {
    const first = counterOf(at, shift, digitMask, counters);
    const second = counterOf(at + 4, shift, digitMask, counters);
    const third = counterOf(at + 8, shift, digitMask, counters);
    const fourth = counterOf(at + 12, shift, digitMask, counters);
    countEntry(first);
    countEntry(second);
    countEntry(third);
    countEntry(fourth);
  }
  startBuckets(counters, digitMask + 1, target);
  for (let at = source, end = at + count * entryBytes; at < end; at += 4 * entryBytes) {
    let first = counterOf(at, shift, digitMask, counters);
    let second = counterOf(at + 16, shift, digitMask, counters);
    let third = counterOf(at + 32, shift, digitMask, counters);
    let fourth = counterOf(at + 48, shift, digitMask, counters);
    const firstEntry = v128.load(at);
    const secondEntry = v128.load(at, 16);
    const thirdEntry = v128.load(at, 32);
    const fourthEntry = v128.load(at, 48);
    first = countEntry(first);
    second = countEntry(second);
    third = countEntry(third);
    fourth = countEntry(fourth);
    v128.store(first, firstEntry);
    v128.store(second, secondEntry);
    v128.store(third, thirdEntry);
    v128.store(fourth, fourthEntry);
  }
}

/** A radix sort with about as many buckets as rows. `count` is a multiple of 4. */
function sortLong(column: Column, count: i32): void {
  const bits = 32 - clz(column.levelCount - 1);
  const widest = min(largestDigit, 34 - clz(count));
  const passes = (bits + widest - 1) / widest;
  const digitBits = (bits + passes - 1) / passes;
  let source = passes & 1 ? scratch.spareEntries : scratch.entries;
  listEntries(column, count, source);
  for (let pass = 0; pass < passes; pass++) {
    const target = source === scratch.entries ? scratch.spareEntries : scratch.entries;
    deal(source, target, count, pass * digitBits, (1 << digitBits) - 1);
    source = target;
  }
}

/** Fills `scratch.entries` from the samples, in the order of a column's levels. Returns where they end. */
export function orderEntries(column: Column, count: i32, classCount: i32): usize {
  if (i64(column.levelCount) * classCount <= min(histogramCells, 2 * count))
    return tally(column, count, classCount);
  // The weightless rows that pad the samples share the level of a real one, so they add no split.
  const sorted = count <= shortCount ? count : (count + 3) & ~3;
  if (count <= shortCount) sortShort(column, sorted);
  else sortLong(column, sorted);
  return scratch.entries + sorted * entryBytes;
}
