import { takesNext } from "./draw";
import { buildHistogram } from "./histogram";
import { freeHistogram, resetPool, spareHistograms, takeHistogram } from "./pool";
import { clearQueue, dequeue, enqueue, queued } from "./queue";
import { countOf, Leaf, Split, sampleBytes, splitBytes } from "./records";
import { partition } from "./route";
import { finishSearch, startSearch } from "./split";
import {
  columnCount,
  columnsPerTree,
  gradientScale,
  hessianScale,
  leafAt,
  maxLeaves,
  samples,
  splitAt,
  trainingRows,
  treeColumns,
} from "./state";

function drawColumns(): void {
  for (let column: u32 = 0, taken: u32 = 0; column < columnCount; column++) {
    if (takesNext(columnsPerTree - taken, columnCount - column))
      store<u32>(treeColumns + (taken++ << 2), column);
  }
}

/** Queues a searched leaf if it has a split. It keeps its histogram only while two are left for the next split. */
function settle(index: u32): void {
  const leaf = leafAt(index);
  const canSplit = finishSearch(leaf);
  if (canSplit) enqueue(index);
  if (canSplit && spareHistograms >= 2) return;
  freeHistogram(leaf.histogram);
  leaf.histogram = 0;
}

function searchChildren(left: Leaf, right: Leaf, parentHistogram: usize): void {
  const leftIsSmaller = countOf(left.sums) <= countOf(right.sums);
  const smaller = leftIsSmaller ? left : right;
  const larger = leftIsSmaller ? right : left;
  smaller.histogram = takeHistogram();
  larger.histogram = parentHistogram ? parentHistogram : takeHistogram();
  buildHistogram(smaller, parentHistogram ? larger : null);
  if (!parentHistogram) buildHistogram(larger, null);
}

function record(leafIndex: u32, index: u32): void {
  const leaf = leafAt(leafIndex);
  const split = splitAt(index);
  const address = changetype<usize>(split);
  for (let at: usize = 0; at < splitBytes; at += 16)
    v128.store(address + at, v128.load(changetype<usize>(leaf) + at));
  split.leaf = leafIndex;
  split.left = ~leafIndex;
  split.right = ~(index + 1);
  split.gain *= hessianScale / gradientScale / gradientScale;
  if (leaf.link) store<i32>(leaf.link, index);
  leaf.link = address + offsetof<Split>("left");
  leafAt(index + 1).link = address + offsetof<Split>("right");
}

/** Makes split number `index`, of the leaf that then becomes its left child. */
function splitLeaf(leafIndex: u32, index: u32): void {
  const left = leafAt(leafIndex);
  const right = leafAt(index + 1);
  const parentSums = left.sums;
  const bufferBytes = trainingRows * sampleBytes;
  const target =
    left.samples - samples < bufferBytes ? left.samples + bufferBytes : left.samples - bufferBytes;
  record(leafIndex, index);
  right.sums = i32x4.sub(parentSums, left.leftSums);
  left.sums = left.leftSums;
  right.depth = ++left.depth;
  const leftIsOpen = startSearch(left);
  const rightIsOpen = startSearch(right);
  if (index + 2 === maxLeaves || !(leftIsOpen || rightIsOpen)) {
    if (left.histogram) freeHistogram(left.histogram);
    return;
  }
  partition(left, countOf(parentSums), target);
  left.samples = target;
  right.samples = target + usize(countOf(left.sums)) * sampleBytes;
  searchChildren(left, right, left.histogram);
  settle(leafIndex);
  settle(index + 1);
}

/** Grows a tree on the samples, always splitting the leaf that gains most. Returns the number of splits. */
export function growTree(sums: v128): u32 {
  const root = leafAt(0);
  root.sums = sums;
  root.samples = samples;
  root.link = 0;
  root.depth = 0;
  resetPool();
  clearQueue();
  if (startSearch(root)) {
    drawColumns();
    root.histogram = takeHistogram();
    buildHistogram(root, null);
    settle(0);
  }
  let splitCount: u32 = 0;
  while (queued > 0 && splitCount + 1 < maxLeaves) splitLeaf(dequeue(), splitCount++);
  return splitCount;
}
