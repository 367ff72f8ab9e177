import { divide } from "./divide";
import { popFrontier, pushFrontier } from "./frontier";
import { Node, nodeAt } from "./records";
import { findSplit } from "./search";
import { countOf, data, rules, scratch, tree, weightOf } from "./state";

const workPerSplit = 80;
const workPerRow = 2;
const workPerStep = 1 << 22;

export function setRules(
  usesEntropy: bool,
  isRandom: bool,
  isEven: bool,
  maxDepth: i32,
  minSplitCount: i32,
  minLeafCount: i32,
  maxFeatures: i32,
  maxLeaves: i32,
): void {
  rules.usesEntropy = usesEntropy;
  rules.isRandom = isRandom;
  rules.isEven = isEven;
  rules.maxDepth = maxDepth;
  rules.minSplitCount = minSplitCount;
  rules.minLeafCount = minLeafCount;
  rules.maxFeatures = maxFeatures;
  rules.maxLeaves = maxLeaves;
}

function addLeaf(node: Node): void {
  node.reference = ~tree.leafCount;
  store<Node>(tree.leaves + tree.leafCount++ * 4, node);
  tree.depth = max(tree.depth, node.depth);
}

function hasRoom(): bool {
  return tree.splitCount + 1 < rules.maxLeaves;
}

function consider(node: Node): void {
  if (hasRoom() && findSplit(node)) pushFrontier(node);
  else addLeaf(node);
}

/** `memory` has room for two nodes and 12 bytes for each of the `mostLeaves` that the tree can have. */
export function startTree(
  address: usize,
  minWeightFraction: f64,
  minImpurityDecrease: f64,
  memory: usize,
  mostLeaves: i32,
): void {
  const root = nodeAt(address);
  const weight = weightOf(root.mass);
  rules.minLeafWeight = i64(ceil(minWeightFraction * weight));
  // A gain of exactly the minimum is enough, whichever way it was rounded.
  rules.minGain = minImpurityDecrease > 0 ? minImpurityDecrease * weight * (1 - 1e-12) : -f64.MAX_VALUE;
  tree.masses = root.isCached ? address + data.nodeBytes : scratch.masses;
  tree.freeNodes = memory;
  tree.frontier = memory + 2 * mostLeaves * data.nodeBytes;
  tree.splits = tree.frontier + mostLeaves * 4;
  tree.leaves = tree.splits + mostLeaves * 4;
  tree.frontierCount = tree.splitCount = tree.leafCount = tree.depth = 0;
  tree.work = 0;
  consider(root);
}

/** Grows the tree for a few milliseconds, and returns the work done. That is 0 once the tree is complete. */
export function growStep(): f64 {
  while (tree.frontierCount > 0 && tree.work < workPerStep) {
    const node = popFrontier();
    if (!hasRoom()) {
      addLeaf(node);
      continue;
    }
    node.reference = tree.splitCount;
    store<Node>(tree.splits + tree.splitCount++ * 4, node);
    divide(node);
    tree.work += workPerSplit + workPerRow * (countOf(node.mass) + node.heldOutCount);
    consider(nodeAt(node.children + data.nodeBytes));
    consider(nodeAt(node.children));
  }
  const work = tree.work;
  tree.work = 0;
  return f64(work);
}

export function leafCount(): i32 {
  return tree.leafCount;
}

export function depth(): i32 {
  return tree.depth;
}
