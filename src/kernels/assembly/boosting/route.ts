import { held } from "../shared/held";
import { countOf, Leaf, Split, sampleBytes, setOffset } from "./records";
import { addWork, allRows, columnAt, rowLeaves, splitAt } from "./state";

const tileRows: u32 = 8192;

const sides = memory.data(256, 16);

/** All ones for each of 16 bins that is in the set. */
function inSet(bins: v128, low: v128, high: v128): v128 {
  const places = i8x16.shr_u(bins, 3);
  const bytes = v128.or(i8x16.swizzle(low, places), i8x16.swizzle(high, i8x16.sub(places, i8x16.splat(16))));
  const bits = i8x16.swizzle(i32x4(0x08040201, 0x80402010, 0, 0), v128.and(bins, i8x16.splat(7)));
  return i8x16.eq(v128.and(bytes, bits), bits);
}

/** The bins that go right are one range. This moves its start to -128, so that one comparison tests both ends. */
function rangeShift(split: Split): v128 {
  return i8x16.splat(i8(127 - split.bin));
}

function rangeEnd(split: Split): v128 {
  return i8x16.splat(i8(columnAt(split.column).missingBin - split.missingGoesLeft - split.bin - 128));
}

function goesRight(split: Split, bins: v128): v128 {
  const set = changetype<usize>(split) + setOffset;
  if (split.bySet) return inSet(bins, v128.load(set), v128.load(set, 16));
  return i8x16.gt_s(rangeEnd(split), i8x16.add(bins, rangeShift(split)));
}

/** Copies a leaf's samples to `target` in their order, those that go left first. */
export function partition(leaf: Leaf, count: usize, target: usize): void {
  const column = columnAt(leaf.column);
  let someBins = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  for (let bin: u32 = 0; bin <= column.missingBin; bin += 16) {
    v128.store(sides + bin, v128.and(goesRight(leaf, someBins), i8x16.splat(i8(sampleBytes))));
    someBins = i8x16.add(someBins, i8x16.splat(16));
  }
  const bins = column.bins;
  let left = target;
  let right = target + usize(countOf(leaf.leftSums)) * sampleBytes;
  for (let at = leaf.samples, end = at + count * sampleBytes; at < end; at += sampleBytes) {
    const step = usize(load<u8>(load<u8>(bins + load<u32>(at, 12)), sides));
    v128.store(select<usize>(right, left, step !== 0), v128.load(at));
    right += step;
    left += step ^ sampleBytes;
  }
  addWork(100 + f64(count));
}

function moveRight(at: usize, right: v128, from: v128, to: v128): void {
  const current = v128.load(at);
  v128.store(at, i8x16.max_u(current, v128.and(v128.and(i8x16.eq(current, from), right), to)));
}

/** Replays one split on a tile of rows, 16 at a time. */
function replay(index: u32, start: u32, count: u32): void {
  const split = splitAt(index);
  const bins = columnAt(split.column).bins + start;
  const leaves = rowLeaves + start;
  const from = held(i8x16.splat(i8(split.leaf)));
  const to = held(i8x16.splat(i8(index + 1)));
  if (split.bySet) {
    const low = v128.load(changetype<usize>(split) + setOffset);
    const high = v128.load(changetype<usize>(split) + setOffset, 16);
    for (let row: u32 = 0; row < count; row += 16) {
      inline.always(
        moveRight(leaves + row, inline.always(inSet(v128.load(bins + row), low, high)), from, to),
      );
    }
    return;
  }
  const shift = held(rangeShift(split));
  const end = held(rangeEnd(split));
  // Twice as many rows a turn may pass the end by 16, into bytes that nothing reads.
  for (let row: u32 = 0; row < count; row += 32) {
    inline.always(
      moveRight(leaves + row, i8x16.gt_s(end, i8x16.add(v128.load(bins + row), shift)), from, to),
    );
    inline.always(
      moveRight(leaves + row + 16, i8x16.gt_s(end, i8x16.add(v128.load(bins + row, 16), shift)), from, to),
    );
  }
}

/**
 * Writes each row's leaf in the last tree, as a byte. Testing every split on 16 rows at once beats walking each row
 * down the tree.
 */
export function replayTree(splitCount: u32): void {
  memory.fill(rowLeaves, 0, allRows);
  for (let start: u32 = 0; start < allRows; start += tileRows) {
    for (let index: u32 = 0; index < splitCount; index++)
      replay(index, start, min(tileRows, allRows - start));
  }
  addWork(f64(allRows) * 0.05 * f64(splitCount));
}

/** Writes each row's leaf as a u32, for a tree with more leaves than a byte can number. */
export function walkTree(): void {
  for (let row: u32 = 0; row < allRows; row++) {
    let node = 0;
    while (node >= 0) {
      const split = splitAt(node);
      const bin = v128.load8_splat(columnAt(split.column).bins + row);
      node = v128.any_true(goesRight(split, bin)) ? split.right : split.left;
    }
    store<u32>(rowLeaves + (row << 2), ~node);
  }
  addWork(f64(allRows) * 60);
}
