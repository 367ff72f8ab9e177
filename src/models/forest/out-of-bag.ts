import { decide } from "../../core/decide.js";
import { zeroMatrix } from "../../core/matrix.js";
import type { TreesBody } from "../../predict/bodies/trees.js";
import { walkTrees } from "../../predict/bodies/walk.js";
import type { Dataset } from "../dataset.js";

/**
 * The accuracy of each row's vote among the trees that did not draw it, weighted as the rows are. Rows that every
 * tree drew are left out; it is NaN if there are no others. `drawsOf` gives how often a tree drew each row.
 */
export function outOfBagAccuracy(
  { nodes, leaves }: TreesBody,
  { features, labels, classes, weights }: Dataset,
  drawsOf: (tree: number) => Float64Array,
): number {
  const classCount = classes.length;
  const votes = zeroMatrix(features.rows, classCount);
  const hasVote = new Uint8Array(features.rows);
  for (let tree = 0; tree < nodes.roots.length; tree++) {
    const draws = drawsOf(tree);
    const alone = { ...nodes, roots: nodes.roots.subarray(tree, tree + 1) };
    walkTrees(alone, features, (references, { firstRow, endRow }) => {
      for (let row = firstRow; row < endRow; row++) {
        if (draws[row] > 0) continue;
        const leaf = ~references[row - firstRow] * classCount;
        for (let label = 0; label < classCount; label++)
          votes.data[row * classCount + label] += leaves[leaf + label];
        hasVote[row] = 1;
      }
    });
  }
  let right = 0;
  let total = 0;
  for (const [row, label] of decide(votes, {}).entries()) {
    const weight = hasVote[row] * (weights?.[row] ?? 1);
    if (label === labels[row]) right += weight;
    total += weight;
  }
  return right / total;
}
