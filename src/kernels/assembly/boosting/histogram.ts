import { Column, countOf, groupBytes, Leaf, sampleBytes } from "./records";
import { tryColumn } from "./split";
import { addWork, columnAt, columnsPerTree, treeColumns } from "./state";
import { blockLanes, clearTally, drain, lanesPerBlock, tallies, tally, tallyBytes, unbundle } from "./tally";

/** So many rows stay in the second-level cache while every block of lanes visits them. */
const chunkBytes: usize = 8192 * sampleBytes;

function treeColumn(position: u32): u32 {
  return load<u32>(treeColumns + (position << 2));
}

function subtract(from: usize, part: usize, groups: u32): void {
  for (let at = from, other = part, end = from + groups * groupBytes; at < end; at += groupBytes) {
    v128.store(at, i32x4.sub(v128.load(at), v128.load(other)));
    v128.store(at, i32x4.sub(v128.load(at, 16), v128.load(other, 16)), 16);
    v128.store(at, i32x4.sub(v128.load(at, 32), v128.load(other, 32)), 32);
    other += groupBytes;
  }
}

/** Lists the next lanes that the tree's columns use, from `position` on, and returns how many. */
function chooseLanes(position: u32): u32 {
  let width: u32 = 0;
  let previous: u32 = u32.MAX_VALUE;
  for (let at = position; at < columnsPerTree && width < lanesPerBlock; at++) {
    const lane = columnAt(treeColumn(at)).lane;
    if (lane !== previous) store<u32>(blockLanes + (width++ << 2), lane);
    previous = lane;
  }
  return width;
}

function finishColumn(position: u32, column: Column, leaf: Leaf, sibling: Leaf | null): void {
  const index = treeColumn(position);
  const offset = column.histogramOffset;
  tryColumn(leaf, index, columnsPerTree - position);
  if (!sibling) return;
  subtract(sibling.histogram + offset, leaf.histogram + offset, column.groups);
  tryColumn(sibling, index, columnsPerTree - position);
}

function addChunk(leaf: Leaf, sibling: Leaf | null, start: usize, end: usize, isLast: bool): void {
  for (let position: u32 = 0; position < columnsPerTree; ) {
    const width = chooseLanes(position);
    const total = tally(start, end, width);
    addWork(f64((end - start) / sampleBytes) * (0.5 + 0.3 * f64(width)));
    for (let slot: u32 = 0; slot < width; slot++) {
      const lane = load<u32>(blockLanes + (slot << 2));
      const cells = tallies + slot * tallyBytes;
      const cellCount = columnAt(treeColumn(position)).cellCount;
      for (; position < columnsPerTree && columnAt(treeColumn(position)).lane === lane; position++) {
        const column = columnAt(treeColumn(position));
        const bins = cellCount > 0 ? unbundle(column, cells, total) : cells;
        drain(bins, leaf.histogram + column.histogramOffset, column.groups, start !== leaf.samples);
        addWork(10 + 2 * f64(column.groups));
        if (isLast) finishColumn(position, column, leaf, sibling);
      }
      clearTally(cells, cellCount);
    }
  }
}

/**
 * Builds a leaf's histogram and tries its columns. A sibling that holds their parent's histogram gets its own
 * by subtraction. Each column is tallied, subtracted and searched in one go, while it is in the cache.
 */
export function buildHistogram(leaf: Leaf, sibling: Leaf | null): void {
  const end = leaf.samples + usize(countOf(leaf.sums)) * sampleBytes;
  let start = leaf.samples;
  for (; end - start > chunkBytes; start += chunkBytes)
    addChunk(leaf, sibling, start, start + chunkBytes, false);
  addChunk(leaf, sibling, start, end, true);
}
