import { Column, columnBytes, Leaf, leafBytes, Split, splitBytes } from "./records";

// A workspace holds one table and runs one fit at a time, so what every kernel needs is set once.

export let columns: usize;
export let columnCount: u32;
/** The training rows again, row after row, one byte for each lane. */
export let packedRows: usize;
export let laneCount: u32;
/** Both counts are padded to a multiple of 16 with rows of weight 0. */
export let trainingRows: u32;
export let allRows: u32;

export function useTable(
  columnsAt: usize,
  columnsUsed: u32,
  packedAt: usize,
  lanes: u32,
  training: u32,
  all: u32,
): void {
  columns = columnsAt;
  columnCount = columnsUsed;
  packedRows = packedAt;
  laneCount = lanes;
  trainingRows = training;
  allRows = all;
}

export let maxLeaves: u32;
export let maxDepth: u32;
export let minRows: i32;
export let columnsPerTree: u32;
export let columnsPerSplit: u32;
export let cutsAtRandom: bool;

export function useLimits(
  leaves: u32,
  depth: u32,
  rows: i32,
  perTree: u32,
  perSplit: u32,
  random: u32,
): void {
  maxLeaves = leaves;
  maxDepth = depth;
  minRows = rows;
  columnsPerTree = perTree;
  columnsPerSplit = perSplit;
  cutsAtRandom = random !== 0;
}

export let learningRate: f32;
export let l2: f32;
export let maxLeafValue: f32;

export function useSteps(rate: f32, penalty: f32, largest: f32): void {
  learningRate = rate;
  l2 = penalty;
  maxLeafValue = largest;
}

/** Two buffers of samples; each split moves its rows from one to the other. */
export let samples: usize;
export let leaves: usize;
export let splits: usize;
export let queue: usize;
export let rowLeaves: usize;
export let leafSums: usize;
export let treeColumns: usize;

export function useBuffers(
  samplesAt: usize,
  leavesAt: usize,
  splitsAt: usize,
  queueAt: usize,
  rowLeavesAt: usize,
  leafSumsAt: usize,
  treeColumnsAt: usize,
): void {
  samples = samplesAt;
  leaves = leavesAt;
  splits = splitsAt;
  queue = queueAt;
  rowLeaves = rowLeavesAt;
  leafSums = leafSumsAt;
  treeColumns = treeColumnsAt;
}

/** A leaf with less curvature than this would take steps that only make the model overconfident. */
export const leastHessian: f32 = 0.01;

/** What one tree's gradients and hessians were multiplied by to make them whole numbers. */
export let gradientScale: f32;
export let hessianScale: f32;
/** The least hessian of a leaf, and the L2 penalty, in those units. */
export let minHessian: i32;
export let scaledL2: f32;

export function useScales(gradient: f32, hessian: f32): void {
  gradientScale = gradient;
  hessianScale = hessian;
  minHessian = i32(max<f32>(1, min<f32>(leastHessian * hessian, 2e9)));
  scaledL2 = l2 * hessian;
}

let work: f64 = 0;

export function addWork(units: f64): void {
  work += units;
}

/** The work done since the last call, in about nanoseconds. */
export function takeWork(): f64 {
  const done = work;
  work = 0;
  return done;
}

export function columnAt(index: u32): Column {
  return changetype<Column>(columns + index * columnBytes);
}

export function leafAt(index: u32): Leaf {
  return changetype<Leaf>(leaves + index * leafBytes);
}

export function splitAt(index: u32): Split {
  return changetype<Split>(splits + index * splitBytes);
}

/** A finished tree's leaves, an f32 each, follow its splits. */
export function leafValuesAt(splitCount: u32): usize {
  return splits + splitCount * splitBytes;
}
