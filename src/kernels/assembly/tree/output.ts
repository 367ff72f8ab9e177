import { sendsMissingLeft } from "./divide";
import { Node, nodeAt } from "./records";
import { classMassesOf, data, listed, scratch, tree, weightOf } from "./state";
import { thresholdOf } from "./threshold";

function writeProbabilities(leaf: Node, target: usize): void {
  const weight = weightOf(leaf.mass);
  for (let at = 0; at < data.classCount * 8; at += 8)
    store<f64>(target + at, weightOf(load<i64>(classMassesOf(leaf) + at)) / weight);
}

function firstClassOf(leaf: Node): i32 {
  return load<i32>(data.labels + load<i32>(leaf.rows) * 4);
}

/**
 * Gives each leaf a row of probabilities, numbered from `firstRow`, and returns how many it wrote. The pure leaves
 * of a class share one: `pureRows` holds its complement, or 0 before there is one.
 */
export function writeLeaves(probabilities: usize, firstRow: i32, pureRows: usize): i32 {
  let written = 0;
  for (let index = 0; index < tree.leafCount; index++) {
    const leaf = listed(tree.leaves, index);
    const shared = pureRows + firstClassOf(leaf) * 4;
    leaf.reference = leaf.classCount === 1 ? load<i32>(shared) : 0;
    if (leaf.reference) continue;
    leaf.reference = ~(firstRow + written);
    if (leaf.classCount === 1) store<i32>(shared, leaf.reference);
    writeProbabilities(leaf, probabilities + written++ * data.classCount * 8);
  }
  return written;
}

function referenceTo(node: Node, firstSplit: i32): i32 {
  return node.reference + (firstSplit & ~(node.reference >> 31));
}

/** After `writeLeaves`, writes the splits as a model stores them, numbered from `firstSplit`. Returns the root. */
export function writeSplits(
  features: usize,
  thresholds: usize,
  children: usize,
  flags: usize,
  firstSplit: i32,
): i32 {
  for (let index = 0; index < tree.splitCount; index++) {
    const node = listed(tree.splits, index);
    store<i32>(features + index * 4, node.feature);
    store<f64>(thresholds + index * 8, thresholdOf(node));
    store<i32>(children + index * 8, referenceTo(nodeAt(node.children), firstSplit));
    store<i32>(children + index * 8, referenceTo(nodeAt(node.children + data.nodeBytes), firstSplit), 4);
    store<bool>(flags + index, sendsMissingLeft(node));
  }
  return tree.splitCount > 0 ? firstSplit : listed(tree.leaves, 0).reference;
}

/** Adds each column's share of the tree's gain to an f64. */
export function addImportances(importances: usize): void {
  let total: f64 = 0;
  for (let index = 0; index < tree.splitCount; index++) total += max(0, listed(tree.splits, index).gain);
  for (let index = 0; total > 0 && index < tree.splitCount; index++) {
    const node = listed(tree.splits, index);
    const target = importances + node.feature * 8;
    store<f64>(target, load<f64>(target) + max(0, node.gain) / total);
  }
}

/** Adds its leaf's probabilities to each validation row of `sums`. */
export function addHeldOutProbabilities(sums: usize): void {
  const spare = scratch.classTerms;
  const rowBytes = data.classCount * 8;
  for (let index = 0; index < tree.leafCount; index++) {
    const leaf = listed(tree.leaves, index);
    if (leaf.heldOutCount === 0) continue;
    const first = leaf.classCount === 1 ? firstClassOf(leaf) * 8 : 0;
    const last = leaf.classCount === 1 ? first + 8 : rowBytes;
    if (leaf.classCount === 1) store<f64>(spare + first, 1);
    else writeProbabilities(leaf, spare);
    for (let at = leaf.heldOutRows, end = at + leaf.heldOutCount * 4; at < end; at += 4) {
      const row = sums + load<i32>(at) * rowBytes;
      for (let cell = first; cell < last; cell += 8)
        store<f64>(row + cell, load<f64>(row + cell) + load<f64>(spare + cell));
    }
  }
}
