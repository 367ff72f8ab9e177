import { Column, countOf, Leaf, setOffset, sumWholeLanes } from "./records";
import { addWork, hessianScale } from "./state";
import { drain, sumsThrough } from "./tally";

/** Rarer categories are too noisy to rank, and stay together on one side. */
const minCategoryRows = 10;
/** Pulls the mean gradient of a light category towards 0. */
const smoothing: f32 = 10;

const keys = memory.data(260 * 4, 16);
const rankedBins = memory.data(256, 16);
const ranks = memory.data(256, 16);
const binSums = memory.data(256 * 16, 16);
const sorted = memory.data(256 * 16, 16);

/** The running totals of the categories that `rankCategories` last ranked. */
export const rankedTotals = memory.data(64 * 48, 16);

/** The float's place in order, with its last byte given up to make equal keys differ. */
function orderKey(value: f32, position: i32): i32 {
  const bits = reinterpret<i32>(value);
  return ((bits ^ ((bits >> 31) >>> 1)) & ~255) | position;
}

function countBelow(key: i32, count: i32): i32 {
  const bound = i32x4.splat(key);
  let below = i32x4.splat(0);
  for (let at = 0; at < count; at += 4)
    below = i32x4.sub(below, i32x4.gt_s(bound, v128.load(keys + (at << 2))));
  return inline.always(sumWholeLanes(below));
}

/**
 * Orders a leaf's categories by mean gradient, in which order the best subset is a prefix, and returns their number.
 * Ranks are counted, since for so few keys that beats a sort's mispredicted branches.
 */
export function rankCategories(column: Column, totals: usize): i32 {
  let count = 0;
  let before = i32x4.splat(0);
  for (let bin = 0, last = i32(min(column.missingBin, 4 * column.groups - 1)); bin <= last; bin++) {
    const through = inline.always(sumsThrough(totals, bin));
    const sums = i32x4.sub(through, before);
    const mean =
      f32(i32x4.extract_lane(sums, 0)) / (f32(i32x4.extract_lane(sums, 1)) + smoothing * hessianScale);
    store<i32>(keys + (count << 2), orderKey(mean, count));
    store<u8>(rankedBins + count, bin);
    v128.store(binSums + (count << 4), sums);
    count += i32(countOf(sums) >= minCategoryRows);
    before = through;
  }
  v128.store(keys + (count << 2), i32x4.splat(i32.MAX_VALUE));
  for (let position = 0; position < count; position++) {
    const rank = inline.always(countBelow(load<i32>(keys + (position << 2)), count));
    store<u8>(ranks + position, rank);
    v128.store(sorted + (rank << 4), v128.load(binSums + (position << 4)));
  }
  drain(sorted, rankedTotals, (count + 3) >> 2, false);
  addWork(f64(16 * column.groups) + f64(count * count) * 0.1);
  return count;
}

/** Sends right the ranked categories after `lastLeft`, and all other bins unless `restGoesLeft`. */
export function writeSet(leaf: Leaf, count: i32, lastLeft: i32, restGoesLeft: bool): void {
  leaf.setLow = i32x4.splat(restGoesLeft ? 0 : -1);
  leaf.setHigh = leaf.setLow;
  for (let position = 0; position < count; position++) {
    if (i32(load<u8>(ranks + position)) > lastLeft !== restGoesLeft) continue;
    const bin = load<u8>(rankedBins + position);
    const at = changetype<usize>(leaf) + setOffset + (bin >> 3);
    store<u8>(at, load<u8>(at) ^ (1 << (bin & 7)));
  }
}
