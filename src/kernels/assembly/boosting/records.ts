/**
 * Sums travel as one vector of whole numbers: gradient, hessian, row count. Whole numbers add and subtract
 * exactly, so a histogram found by subtraction is the very one that adding up its rows would give.
 * A sample is such a vector for one row, with the row's number in the last lane.
 */
export const sampleBytes: usize = 16;

/** A histogram holds running totals over each column's bins, in groups: 4 gradients, 4 hessians, 4 counts. */
export const groupBytes: usize = 48;

export const columnBytes: usize = 32;
export const splitBytes: usize = 64;
export const leafBytes: usize = 128;

/** A binned column, as src/models/boosting/binned.ts writes it. */
@unmanaged
export class Column {
  /** One byte for each training row, then for each validation row. */
  bins: usize;
  /** The bin after the last one of values. */
  missingBin: u32;
  groups: u32;
  categorical: u32;
  /** Which byte of a packed row holds this column. */
  lane: u32;
  /** For a column that shares its lane: its commonest bin, then each other bin with its count and list of cells. */
  cellLists: usize;
  cellCount: u32;
  histogramOffset: usize;
}

/** A split, as src/models/boosting/body.ts reads it. The 32 bytes after these fields are a bit for each bin that goes right. */
@unmanaged
export class Split {
  column: u32;
  /** The last bin that goes left, unless the split is by set. */
  bin: u32;
  missingGoesLeft: u32;
  bySet: u32;
  /** A later split, or `~leaf`. */
  left: i32;
  right: i32;
  gain: f32;
  /** The leaf that was split. The left child keeps its number, and the right child takes the next free one. */
  leaf: u32;
}

export const setOffset: usize = 32;

/** A leaf of the growing tree, which begins with the best split found for it. */
@unmanaged
export class Leaf extends Split {
  setLow: v128;
  setHigh: v128;
  sums: v128;
  leftSums: v128;
  samples: usize;
  /** 0 when it has none. */
  histogram: usize;
  /** Where its parent refers to it. */
  link: usize;
  depth: u32;
  /** The number of columns that it has yet to try. */
  columnsWanted: u32;
}

export function countOf(sums: v128): i32 {
  return i32x4.extract_lane(sums, 2);
}

export function sumWholeLanes(values: v128): i32 {
  const pairs = i32x4.add(values, v128.shuffle<i32>(values, values, 2, 3, 0, 1));
  return i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1);
}
