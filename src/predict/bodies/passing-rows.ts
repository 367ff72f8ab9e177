import type { Matrix } from "../../core/matrix.js";
import type { Conditions, FeatureTests } from "./conditions.js";
import { isCode, type Nodes, wordsPerCategorySet } from "./nodes.js";

/**
 * For each slot of some trees' conditions, the set of a batch's rows that pass it. A set has 32 words, and row r is
 * bit `r >> 5` of word `r & 31`.
 */
export function createPassingRows(room: number) {
  const words = 32;
  const scratch = {
    passing: new Int32Array(room * words),
    /** By the missing slot of a category feature, one more than the highest code in the batch. */
    codeEnds: new Int32Array(room),
    /** One feature's thresholds, each row's value, and how many of the thresholds lie below it. */
    cuts: new Float64Array(room),
    cells: new Float64Array(32 * words),
    ranks: new Int32Array(32 * words),
  };

  /** A binary search in which all rows take each step together, so that none waits for its last one. */
  function rankCells(thresholds: Float64Array, count: number): void {
    const { cuts, cells, ranks } = scratch;
    cuts.set(thresholds);
    ranks.fill(0);
    for (let span = thresholds.length + 1; span > 1; span -= span >> 1) {
      const half = span >> 1;
      for (let row = 0; row < count; row++) {
        const rank = ranks[row];
        ranks[row] = rank + (half & -+(cells[row] > cuts[(rank + half - 1) | 0]));
      }
    }
  }

  function testFeature(
    { feature, missingSlot, thresholds }: FeatureTests,
    { data, columns }: Matrix,
    first: number,
    count: number,
  ): void {
    const { passing, codeEnds, cells, ranks } = scratch;
    for (let row = 0, at = first * columns + feature; row < count; row++, at += columns)
      cells[row] = data[at];
    if (thresholds) rankCells(thresholds, count);
    const start = missingSlot * words;
    let highest = 0;
    for (let row = 0; row < count; row++) {
      const value = cells[row];
      // Only NaN fails the comparison, and so gets slot 0 with no branch.
      const slot = thresholds
        ? (ranks[row] + 1) & -+(value >= -Infinity)
        : isCode(value)
          ? (value + 1) | 0
          : 0;
      passing[(start + (slot << 5)) | (row & 31)] |= 1 << (row >> 5);
      if (slot > highest) highest = slot;
    }
    codeEnds[missingSlot] = highest;
    const end = start + ((thresholds?.length ?? 0) + 1) * words;
    for (let at = start + 2 * words; at < end; at++) passing[at] |= passing[at - words];
  }

  /** Takes `count` rows from `first` on as the batch. */
  function testRows({ tests, slotCount }: Conditions, features: Matrix, first: number, count: number): void {
    scratch.passing.fill(0, 0, slotCount * words);
    for (const featureTests of tests) testFeature(featureTests, features, first, count);
  }

  /** Gathers the rows whose code is in a split's set in the spare last slot, and returns that slot. */
  function gatherCodes(
    { thresholds, categorySets }: Nodes,
    { missingSlots, slotCount }: Conditions,
    node: number,
  ) {
    const { passing, codeEnds } = scratch;
    const set = (thresholds[node] * wordsPerCategorySet) | 0;
    const spare = slotCount * words;
    for (let word = 0; word < words; word++) passing[spare | word] = 0;
    for (let code = 0; code < codeEnds[missingSlots[node]]; code++) {
      if (((categorySets[set + (code >> 5)] >>> code) & 1) === 0) continue;
      const start = (missingSlots[node] + 1 + code) * words;
      for (let word = 0; word < words; word++) passing[spare | word] |= passing[start | word];
    }
    return slotCount;
  }

  return { passing: scratch.passing, testRows, gatherCodes };
}
