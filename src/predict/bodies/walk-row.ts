import type { Matrix } from "../../core/matrix.js";
import { isCode, missingGoesLeft, type Nodes, splitsOnCategory, wordsPerCategorySet } from "./nodes.js";

let reached = new Int32Array(0);

/**
 * For each tree, the reference of the leaf that one row reaches; they are valid until the next call. Boosted trees
 * give their `leaves` instead, to be added to the row's `scores`. All of it is one loop because a few rows are
 * often predicted before the engine has warmed up, when each call and each further loop shows.
 */
export function walkRow(
  { roots, features, thresholds, children, flags, categorySets }: Nodes,
  { data, columns }: Matrix,
  row: number,
  leaves?: Float32Array,
  scores?: Matrix,
): Int32Array {
  const { length } = roots;
  if (reached.length < length) reached = new Int32Array(length);
  const references = reached;
  const start = row * columns;
  for (let tree = 0; tree < length; tree++) {
    let node = roots[tree];
    while (node >= 0) {
      const value = data[start + features[node]];
      const flag = flags[node];
      let goesLeft: number | boolean = flag & missingGoesLeft;
      if (!(flag & splitsOnCategory))
        goesLeft = goesLeft ? !(value > thresholds[node]) : value <= thresholds[node];
      else if (isCode(value))
        goesLeft = (categorySets[thresholds[node] * wordsPerCategorySet + (value >> 5)] >>> value) & 1;
      node = children[goesLeft ? 2 * node : 2 * node + 1];
    }
    if (leaves && scores) scores.data[row * scores.columns + (tree % scores.columns)] += leaves[~node];
    else references[tree] = node;
  }
  return references;
}
