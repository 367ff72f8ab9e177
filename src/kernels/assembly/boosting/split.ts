import { rankCategories, rankedTotals, writeSet } from "./categories";
import { takesNext } from "./draw";
import { bestBin, bestScore, scoreOf } from "./gain";
import { Column, countOf, Leaf } from "./records";
import { addWork, columnAt, columnsPerSplit, maxDepth, minHessian, minRows } from "./state";
import { sumsThrough } from "./tally";

/** A gain below this share of the leaf's own score is rounding error. */
const noise: f32 = 2e-6;

/** The running totals to cut, and how many bins they cover. The leaf's other rows may join either side. */
let cuts: usize = 0;
let cutCount: i32 = 0;

function isRanked(column: Column): bool {
  return column.categorical !== 0 && column.missingBin > 2;
}

function findCuts(leaf: Leaf, column: Column): void {
  cuts = leaf.histogram + column.histogramOffset;
  cutCount = column.missingBin;
  if (!isRanked(column)) return;
  cutCount = rankCategories(column, cuts);
  cuts = rankedTotals;
}

function restOf(leaf: Leaf): v128 {
  return i32x4.sub(leaf.sums, inline.always(sumsThrough(cuts, cutCount - 1)));
}

/** Readies a leaf for `tryColumn`, and says whether it may be split at all. */
export function startSearch(leaf: Leaf): bool {
  const isHeavy = i32x4.extract_lane(leaf.sums, 1) >> 1 >= minHessian;
  const isOpen = leaf.depth < maxDepth && countOf(leaf.sums) >> 1 >= minRows && isHeavy;
  leaf.gain = 0;
  leaf.columnsWanted = isOpen ? columnsPerSplit : 0;
  return isOpen;
}

function keepBetter(leaf: Leaf, index: u32, score: f32, restGoesLeft: bool): void {
  if (score <= leaf.gain) return;
  leaf.gain = score;
  leaf.column = index;
  leaf.missingGoesLeft = u32(restGoesLeft);
}

/** Notes the column if it is drawn and has the best score so far. `remaining` counts it and those to come. */
export function tryColumn(leaf: Leaf, index: u32, remaining: u32): void {
  if (!takesNext(leaf.columnsWanted, remaining)) return;
  leaf.columnsWanted--;
  findCuts(leaf, columnAt(index));
  const groups = u32(cutCount + 3) >> 2;
  const sums = leaf.sums;
  keepBetter(leaf, index, inline.always(bestScore(cuts, groups, sums, i32x4.splat(0), false)), false);
  const rest = inline.always(restOf(leaf));
  if (countOf(rest) > 0) keepBetter(leaf, index, bestScore(cuts, groups, sums, rest, false), true);
  addWork(10 + 1.5 * f64(groups));
}

/** Works out the split in the best column, and says whether it gains anything. */
export function finishSearch(leaf: Leaf): bool {
  const own = scoreOf(leaf.sums);
  if (!(leaf.gain - own > noise * own)) return false;
  leaf.gain -= own;
  const column = columnAt(leaf.column);
  findCuts(leaf, column);
  const rest = restOf(leaf);
  const extra = leaf.missingGoesLeft ? rest : i32x4.splat(0);
  bestScore(cuts, u32(cutCount + 3) >> 2, leaf.sums, extra, true);
  const through = sumsThrough(cuts, bestBin);
  leaf.leftSums = i32x4.add(through, extra);
  if (countOf(rest) === 0) leaf.missingGoesLeft = u32(countOf(through) * 2 >= countOf(leaf.sums));
  leaf.bySet = u32(isRanked(column));
  if (leaf.bySet) writeSet(leaf, cutCount, bestBin, leaf.missingGoesLeft !== 0);
  else leaf.bin = middleOfGap(bestBin, countOf(through));
  return true;
}

/** Bins that are empty in this leaf are shared between the sides, unless only missing values go right. */
function middleOfGap(bin: i32, count: i32): i32 {
  let last = bin;
  while (last + 1 < cutCount && countOf(sumsThrough(cuts, last + 1)) === count) last++;
  return last + 1 === cutCount ? last : (bin + last) >> 1;
}
