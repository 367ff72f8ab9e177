import { itemBytes, keyOf, sortItems } from "../shared/sort";
import { Node } from "./records";
import { classMassesOf, data, heldOutTotalsOf, listed, scratch, tree, weightOf } from "./state";

/* The validation rows of a leaf share their probabilities, so scoring costs as the leaves do, not as the rows. */

function tally(leaf: Node): void {
  const totals = heldOutTotalsOf(leaf);
  const labels = data.heldOutLabels;
  const weights = data.heldOutWeights;
  for (let label = 0; label < data.classCount; label++) store<f64>(totals + label * 8, 0);
  for (let at = leaf.heldOutRows, end = at + leaf.heldOutCount * 4; at < end; at += 4) {
    const total = totals + load<i32>(labels + load<i32>(at) * 4) * 8;
    store<f64>(total, load<f64>(total) + load<f64>(weights + load<i32>(at) * 8));
  }
  leaf.heldOutWeight = 0;
  for (let label = 0; label < data.classCount; label++) leaf.heldOutWeight += load<f64>(totals + label * 8);
}

function talliedLeaf(index: i32): Node {
  const leaf = listed(tree.leaves, index);
  if (leaf.heldOutWeight < 0) tally(leaf);
  return leaf;
}

function heldOutWeightOf(leaf: Node, label: i32): f64 {
  return load<f64>(heldOutTotalsOf(leaf) + label * 8);
}

function probabilityOf(leaf: Node, label: i32): f64 {
  return weightOf(load<i64>(classMassesOf(leaf) + label * 8)) / weightOf(leaf.mass);
}

export function logLoss(): f64 {
  let loss: f64 = 0;
  let total: f64 = 0;
  for (let index = 0; index < tree.leafCount; index++) {
    const leaf = talliedLeaf(index);
    total += leaf.heldOutWeight;
    for (let label = 0; label < data.classCount; label++) {
      const weight = heldOutWeightOf(leaf, label);
      if (weight > 0)
        loss -= weight * Math.log(max(f64.EPSILON, min(1 - f64.EPSILON, probabilityOf(leaf, label))));
    }
  }
  return loss / total;
}

/** The area under the ROC curve of one class against the rest, or NaN unless both have validation rows. */
export function auroc(label: i32): f64 {
  const items = scratch.entries;
  let end = items;
  // With many classes most leaves give this one no chance. They tie at the bottom, and need no sorting.
  let positives: f64 = 0;
  let negatives: f64 = 0;
  for (let index = 0; index < tree.leafCount; index++) {
    const leaf = talliedLeaf(index);
    if (leaf.heldOutWeight > 0 && load<i64>(classMassesOf(leaf) + label * 8) !== 0) {
      store<u64>(end, keyOf(probabilityOf(leaf, label)));
      store<Node>(end, leaf, 8);
      end += itemBytes;
    } else {
      positives += heldOutWeightOf(leaf, label);
      negatives += leaf.heldOutWeight - heldOutWeightOf(leaf, label);
    }
  }
  sortItems(items, i32((end - items) / itemBytes), scratch.spareEntries, scratch.splits);
  let area = (positives * negatives) / 2;
  for (let at = items; at < end;) {
    let hits: f64 = 0;
    let others: f64 = 0;
    for (const key = load<u64>(at); at < end && load<u64>(at) === key; at += itemBytes) {
      const leaf = load<Node>(at, 8);
      hits += heldOutWeightOf(leaf, label);
      others += leaf.heldOutWeight - heldOutWeightOf(leaf, label);
    }
    area += hits * (negatives + others / 2);
    positives += hits;
    negatives += others;
  }
  return area / (positives * negatives);
}
