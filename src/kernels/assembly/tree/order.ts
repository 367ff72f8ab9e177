import { Column, entryAt, entryBytes } from "./records";
import { scratch } from "./state";

const histogramCells = 1 << 15;
const largestDigit = 11;
const shortBits = 6;
const shortCount = 40;

export const histogramBytes: usize = histogramCells * 8;
export const counterBytes: usize = 8 << largestDigit;

/** One entry for each level and class that has rows. */
function tally(column: Column, count: i32, classCount: i32): usize {
  const levels = column.levels;
  const shift = column.shift;
  const mask = column.mask;
  const histogram = scratch.histogram;
  for (let at = scratch.samples, end = at + count * entryBytes; at < end; at += entryBytes) {
    const sample = entryAt(at);
    const level = load<i32>(levels + (sample.key << shift)) & mask;
    const cell = histogram + (level * classCount + sample.label) * 8;
    store<i64>(cell, load<i64>(cell) + sample.mass);
  }
  let target = scratch.entries;
  for (let level = 0, cell = histogram, levelCount = column.levelCount; level < levelCount; level++) {
    for (let label = 0; label < classCount; label++, cell += 8) {
      const entry = entryAt(target);
      const mass = load<i64>(cell);
      store<i64>(cell, 0);
      entry.key = level;
      entry.label = label;
      entry.mass = mass;
      target += usize(mass !== 0) * entryBytes;
    }
  }
  return target;
}

/** An entry's place is the number of smaller keys. Quadratic, but with no branch to mispredict. */
function sortShort(column: Column, count: i32): void {
  const levels = column.levels;
  const shift = column.shift;
  const mask = column.mask;
  const samples = scratch.samples;
  const entries = scratch.entries;
  const keys = scratch.keys;
  const places = scratch.counters;
  for (let index = 0; index < count; index++) {
    const level = load<i32>(levels + (entryAt(samples + index * entryBytes).key << shift)) & mask;
    store<i32>(keys + index * 4, (level << shortBits) | index);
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
  for (let index = 0; index < count; index++) {
    const target = entries + load<i32>(places + index * 4) * entryBytes;
    v128.store(target, v128.load(samples + index * entryBytes));
    entryAt(target).key = load<i32>(keys + index * 4) >> shortBits;
  }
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

/** A radix sort with about as many buckets as rows. Each pass counts the digits of the next. */
function sortLong(column: Column, count: i32): void {
  const bits = 32 - clz(column.levelCount - 1);
  const widest = min(largestDigit, 34 - clz(count));
  const passes = (bits + widest - 1) / widest;
  const digitBits = (bits + passes - 1) / passes;
  const digitMask = (1 << digitBits) - 1;
  let counters = scratch.counters;
  let nextCounters = counters + counterBytes / 2;
  let source = passes & 1 ? scratch.spareEntries : scratch.entries;
  let target = passes & 1 ? scratch.entries : scratch.spareEntries;
  const levels = column.levels;
  const shift = column.shift;
  const mask = column.mask;
  clearCounters(counters, digitMask + 1);
  for (let at = scratch.samples, to = source, end = at + count * entryBytes; at < end; at += entryBytes) {
    const level = load<i32>(levels + (entryAt(at).key << shift)) & mask;
    v128.store(to, i32x4.replace_lane(v128.load(at), 0, level));
    to += entryBytes;
    const counter = counters + (level & digitMask) * 4;
    store<usize>(counter, load<usize>(counter) + entryBytes);
  }
  for (let done = 0; done < bits; done += digitBits) {
    const isLast = done + digitBits >= bits;
    startBuckets(counters, digitMask + 1, target);
    if (!isLast) clearCounters(nextCounters, digitMask + 1);
    for (let at = source, end = source + count * entryBytes; at < end; at += entryBytes) {
      const digits = entryAt(at).key >> done;
      const counter = counters + (digits & digitMask) * 4;
      const place = load<usize>(counter);
      v128.store(place, v128.load(at));
      store<usize>(counter, place + entryBytes);
      if (isLast) continue;
      const nextCounter = nextCounters + ((digits >> digitBits) & digitMask) * 4;
      store<usize>(nextCounter, load<usize>(nextCounter) + entryBytes);
    }
    const emptied = source;
    source = target;
    target = emptied;
    const spent = counters;
    counters = nextCounters;
    nextCounters = spent;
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
