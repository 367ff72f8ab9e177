/*
 * A "mass" is a set of rows in one integer: their weight in fixed point above, their number in the low
 * `countBits`. One addition updates both, and sums are exact, so they do not depend on the order of the rows.
 * A "level" is the rank of a value among its column's distinct values; missing values have the highest.
 */

@unmanaged
export class Column {
  /** Each row's level, in `1 << shift` bytes. */
  levels: usize;
  shift: i32;
  mask: i32;
  /** The f64 value of each level. */
  values: usize;
  /** Also the level of missing values. */
  valueCount: i32;
  levelCount: i32;
  /** The f64 value of each validation row. */
  heldOut: usize;
  /** Its place among the columns of two levels. */
  flag: i32;
  /** An index of the values for random cuts. `bucketsPerUnit` is -1 until it is filled. */
  buckets: usize;
  lowest: f64;
  bucketsPerUnit: f64;
}

/** Rows of one class and one level. */
@unmanaged
export class Entry {
  level: i32;
  /** The position of the class among those that the node holds. */
  label: i32;
  mass: i64;
}

export const missingRight = 0;
export const missingLeft = 1;
export const noneMissing = 2;

/** A way to split a node on some column, with a threshold between the levels `low` and `high`. */
@unmanaged
export class Split {
  /** The fall in impurity times weight. */
  gain: f64;
  left: i64;
  low: i32;
  high: i32;
  missing: i32;
  /** The left node, which the right one follows, or 0 before they exist. */
  children: usize;
}

/** The splits of one column of a cached node that are the best under some limit on the size of a leaf. */
@unmanaged
export class Shortlist {
  highestGain: f64;
  start: usize;
  end: usize;
}

/** Followed by each class's mass, each class's validation weight, and a bit for each column known to be constant. */
@unmanaged
export class Node extends Split {
  /** The inherited fields and these two hold the node's split in the current tree. */
  feature: i32;
  cachedSplit: usize;
  mass: i64;
  /** Impurity times weight, or -1 before it is needed. */
  impurity: f64;
  /** The weight of its validation rows, or -1 before they are tallied by class. */
  heldOutWeight: f64;
  /** A hash of the path from the root: all of the node's randomness comes from it. */
  path: u32;
  depth: i32;
  classCount: i32;
  rows: usize;
  /** How many rows lie in the leaves to its left. */
  offset: i32;
  heldOutRows: usize;
  heldOutCount: i32;
  heldOutOffset: i32;
  isCached: bool;
  shortlists: usize;
  /** Its place in the current tree: a split's number, or the complement of a leaf's. */
  reference: i32;
}

export const entryBytes: usize = offsetof<Entry>();
export const splitBytes: usize = offsetof<Split>();

export function entryAt(address: usize): Entry {
  return changetype<Entry>(address);
}

export function splitAt(address: usize): Split {
  return changetype<Split>(address);
}

export function nodeAt(address: usize): Node {
  return changetype<Node>(address);
}

export function copySplit(target: usize, source: usize): void {
  v128.store(target, v128.load(source));
  v128.store(target, v128.load(source, 16), 16);
}
