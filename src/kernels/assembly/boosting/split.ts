import { rankCategories, rankedTotals, writeSet } from "./categories";
import { takesNext } from "./draw";
import { bestBin, bestScore, cutScore, drawCut, scoreOf } from "./gain";
import { Column, countOf, Leaf } from "./records";
import { addWork, columnAt, columnsPerSplit, cutsAtRandom, maxDepth, minHessian, minRows } from "./state";
import { sumsThrough } from "./tally";

/** A gain below this share of the leaf's own score is rounding error. */
const noise: f32 = 2e-6;

/** The running totals to cut, and how many bins they cover. The leaf's other rows may join either side. */
let cuts: usize = 0;
let cutCount: i32 = 0;

function isRanked(column: Column): bool {
  return column.categorical !== 0 && column.missingBin > 2;
}

function findCuts(column: Column, totals: usize): void {
  const ranked = isRanked(column);
  cuts = ranked ? rankedTotals : totals;
  cutCount = ranked ? rankCategories(column, totals) : column.missingBin;
}

/** Readies a leaf for `tryColumn`, and says whether it may be split at all. */
export function startSearch(leaf: Leaf): bool {
  const isHeavy = i32x4.extract_lane(leaf.sums, 1) >> 1 >= minHessian;
  const isOpen = leaf.depth < maxDepth && countOf(leaf.sums) >> 1 >= minRows && isHeavy;
  leaf.gain = 0;
  leaf.columnsWanted = isOpen ? columnsPerSplit : 0;
  return isOpen;
}

function keepBetter(leaf: Leaf, index: u32, score: f32, bin: i32, restGoesLeft: bool): void {
  if (score <= leaf.gain) return;
  leaf.gain = score;
  leaf.column = index;
  leaf.bin = bin;
  leaf.missingGoesLeft = u32(restGoesLeft);
}

function tryEveryCut(leaf: Leaf, index: u32, rest: v128): void {
  const groups = u32(cutCount + 3) >> 2;
  const sums = leaf.sums;
  keepBetter(leaf, index, inline.always(bestScore(cuts, groups, sums, i32x4.splat(0), false)), 0, false);
  if (countOf(rest) > 0) keepBetter(leaf, index, bestScore(cuts, groups, sums, rest, false), 0, true);
  addWork(14 + 2 * f64(groups));
}

function tryOneCut(leaf: Leaf, index: u32, rest: v128): void {
  const bin = drawCut(cuts, cutCount, max(1, minRows - countOf(rest)), countOf(leaf.sums) - minRows);
  addWork(20 + 0.12 * f64(cutCount));
  if (bin < 0) return;
  const left = inline.always(sumsThrough(cuts, bin));
  keepBetter(leaf, index, cutScore(leaf.sums, left), bin, false);
  if (countOf(rest) > 0) keepBetter(leaf, index, cutScore(leaf.sums, i32x4.add(left, rest)), bin, true);
}

/** Notes the column if it is drawn and has the best score so far. `remaining` counts it and those to come. */
export function tryColumn(leaf: Leaf, index: u32, remaining: u32): void {
  const wanted = leaf.columnsWanted;
  if (!inline.always(takesNext(wanted, remaining))) return;
  leaf.columnsWanted--;
  const column = columnAt(index);
  const totals = leaf.histogram + column.histogramOffset;
  findCuts(column, totals);
  const rest = i32x4.sub(leaf.sums, inline.always(sumsThrough(cuts, cutCount - 1)));
  if (cutsAtRandom) tryOneCut(leaf, index, rest);
  else tryEveryCut(leaf, index, rest);
}

/** Works out the split in the best column, and says whether it gains anything. */
export function finishSearch(leaf: Leaf): bool {
  const own = scoreOf(leaf.sums);
  if (!(leaf.gain - own > noise * own)) return false;
  leaf.gain -= own;
  const column = columnAt(leaf.column);
  findCuts(column, leaf.histogram + column.histogramOffset);
  const rest = i32x4.sub(leaf.sums, sumsThrough(cuts, cutCount - 1));
  const extra = leaf.missingGoesLeft ? rest : i32x4.splat(0);
  if (!cutsAtRandom) {
    bestScore(cuts, u32(cutCount + 3) >> 2, leaf.sums, extra, true);
    leaf.bin = bestBin;
  }
  leaf.leftSums = i32x4.add(sumsThrough(cuts, leaf.bin), extra);
  // With no missing values to learn from, any that come later follow the majority.
  if (countOf(rest) === 0) leaf.missingGoesLeft = u32(countOf(leaf.leftSums) * 2 >= countOf(leaf.sums));
  leaf.bySet = u32(isRanked(column));
  if (leaf.bySet) writeSet(leaf, cutCount, leaf.bin, leaf.missingGoesLeft !== 0);
  return true;
}
