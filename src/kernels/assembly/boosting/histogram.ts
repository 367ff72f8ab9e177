import { chunkRows, gather, gatheredLane, windowLanes } from "./gather";
import { Column, countOf, groupBytes, Leaf, sampleBytes } from "./records";
import { tryColumn } from "./split";
import { addWork, columnAt, columnsPerTree, treeColumns } from "./state";
import { blockLanes, clearTally, drain, lanesPerBlock, tallies, tally, tallyBytes, unbundle } from "./tally";

const chunkBytes = chunkRows * sampleBytes;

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

/** Lists the next lanes of a window that the tree's columns use, from `position` on, and returns how many. */
function chooseLanes(position: u32, window: u32): u32 {
  let width: u32 = 0;
  let previous: u32 = u32.MAX_VALUE;
  for (let at = position; at < columnsPerTree && width < lanesPerBlock; at++) {
    const lane = columnAt(treeColumn(at)).lane - window;
    if (lane >= windowLanes) break;
    if (lane !== previous) store<usize>(blockLanes + (width++ << 2), gatheredLane(lane));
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
  let endLane: u32 = 0;
  for (let position: u32 = 0; position < columnsPerTree;) {
    const firstLane = columnAt(treeColumn(position)).lane;
    if (firstLane >= endLane) {
      gather(start, end, firstLane);
      endLane = firstLane + windowLanes;
    }
    const width = chooseLanes(position, endLane - windowLanes);
    const total = tally(start, end, width);
    addWork(f64((end - start) / sampleBytes) * (0.7 + 0.3 * f64(width)));
    for (let slot: u32 = 0; slot < width; slot++) {
      const lane = columnAt(treeColumn(position)).lane;
      const cellCount = columnAt(treeColumn(position)).cellCount;
      const cells = tallies + slot * tallyBytes;
      for (; position < columnsPerTree && columnAt(treeColumn(position)).lane === lane; position++) {
        const column = columnAt(treeColumn(position));
        const bins = cellCount > 0 ? unbundle(column, cells, total) : cells;
        drain(bins, leaf.histogram + column.histogramOffset, column.groups, start !== leaf.samples);
        addWork(18 + 2.5 * f64(column.groups));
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
