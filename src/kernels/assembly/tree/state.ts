import { Column, Node } from "./records";

/** The prepared rows. */
@unmanaged
class Data {
  rowCount: i32;
  columnCount: i32;
  classCount: i32;
  countBits: i64;
  columns: usize;
  labels: usize;
  heldOutCount: i32;
  heldOutLabels: usize;
  heldOutWeights: usize;
  nodeBytes: usize;
  /** The columns of two levels again, in stripes: 32 of them side by side for each row. */
  flags: usize;
  flagCount: i32;
}

/** Working memory whose size depends on the data alone. */
@unmanaged
class Scratch {
  sampleRows: usize;
  sampleLabels: usize;
  sampleMasses: usize;
  entries: usize;
  spareEntries: usize;
  splits: usize;
  /** The rows of nodes outside the cache: one half for even depths and one for odd. */
  rows: usize;
  heldOutRows: usize;
  masses: usize;
  /** All zero between uses. */
  histogram: usize;
  counters: usize;
  keys: usize;
  /** The columns in order, but for the swaps of the current node. */
  features: usize;
  swaps: usize;
  drawn: usize;
  localLabels: usize;
  classMasses: usize;
  leftMasses: usize;
  classTerms: usize;
  /** For each class, how many of its rows have each flag set. */
  flagCounts: usize;
  rowMasses: usize;
}

/** The options of the current tree. */
@unmanaged
class Rules {
  usesEntropy: bool;
  isRandom: bool;
  /** Whether the rows of a class all weigh the same. */
  isEven: bool;
  maxDepth: i32;
  minSplitCount: i32;
  minLeafCount: i32;
  maxFeatures: i32;
  maxLeaves: i32;
  minLeafWeight: i64;
  minGain: f64;
}

/** The tree being grown. Its three lists hold addresses of nodes. */
@unmanaged
class Tree {
  masses: usize;
  freeNodes: usize;
  frontier: usize;
  frontierCount: i32;
  splits: usize;
  splitCount: i32;
  leaves: usize;
  leafCount: i32;
  depth: i32;
  work: i64;
}

export const data = changetype<Data>(memory.data(offsetof<Data>(), 8));
export const scratch = changetype<Scratch>(memory.data(offsetof<Scratch>(), 8));
export const rules = changetype<Rules>(memory.data(offsetof<Rules>(), 8));
export const tree = changetype<Tree>(memory.data(offsetof<Tree>(), 8));

export const nodeHeaderBytes: usize = (offsetof<Node>() + 7) & ~7;

export function columnAt(feature: i32): Column {
  return changetype<Column>(data.columns + feature * offsetof<Column>());
}

export function countOf(mass: i64): i32 {
  return i32(mass & ((i64(1) << data.countBits) - 1));
}

export function weightOf(mass: i64): f64 {
  return f64(mass >> data.countBits);
}

export function classMassesOf(node: Node): usize {
  return changetype<usize>(node) + nodeHeaderBytes;
}

export function heldOutTotalsOf(node: Node): usize {
  return classMassesOf(node) + data.classCount * 8;
}

export function constantsOf(node: Node): usize {
  return classMassesOf(node) + data.classCount * (data.heldOutCount > 0 ? 16 : 8);
}

export function listed(list: usize, index: i32): Node {
  return load<Node>(list + index * 4);
}
