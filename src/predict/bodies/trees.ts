import { type Matrix, zeroMatrix } from "../../core/matrix.js";
import { ensure } from "../damage.js";
import { normalizeRows } from "../link.js";
import { packed } from "../packed.js";
import { remember } from "../remember.js";
import type { BodyKind } from "./kind.js";
import { checkNodes, type Nodes, nodesSchema } from "./nodes.js";
import { type Block, walkTrees } from "./walk.js";

/** One tree, or a forest whose trees are averaged. Leaves with the same probabilities may share an entry. */
export interface TreesBody {
  readonly kind: "trees";
  readonly nodes: Nodes;
  /** One probability for each class, for each leaf. */
  readonly leaves: Float64Array;
}

export const treesFields = {
  nodes: nodesSchema,
  leaves: packed(Float64Array),
};

/** For each leaf, the class that has all of its probability, or -1. Most leaves of a forest have one. */
const soleClassesOf = /* @__PURE__ */ remember((leaves: Float64Array, classCount: number) => {
  const classes = new Int32Array(leaves.length / classCount).fill(-1);
  for (let at = 0; at < leaves.length; at++)
    if (leaves[at] === 1) classes[Math.floor(at / classCount)] = at % classCount;
  return classes;
});

function addLeaves(
  { data, columns }: Matrix,
  leaves: Float64Array,
  soleClasses: Int32Array | undefined,
  references: Int32Array,
  { firstTree, endTree, firstRow, endRow }: Block,
): void {
  for (let tree = firstTree, walk = 0; tree < endTree; tree++) {
    for (let at = firstRow * columns, end = endRow * columns; at < end; at += columns) {
      const leaf = ~references[walk++];
      if (soleClasses === undefined) {
        data[at] += leaves[2 * leaf];
        data[at + 1] += leaves[2 * leaf + 1];
      } else if (soleClasses[leaf] >= 0) data[at + soleClasses[leaf]] += 1;
      else for (let label = 0; label < columns; label++) data[at + label] += leaves[leaf * columns + label];
    }
  }
}

/** Each row's probabilities, summed over the trees. */
function sumLeaves({ nodes, leaves }: TreesBody, features: Matrix, classCount: number): Matrix {
  const sums = zeroMatrix(features.rows, classCount);
  const soleClasses = classCount > 2 ? soleClassesOf(leaves, classCount) : undefined;
  walkTrees(nodes, features, (references, block) => addLeaves(sums, leaves, soleClasses, references, block));
  return sums;
}

export const trees: BodyKind<TreesBody> = {
  acceptsMissing: true,
  check({ nodes, leaves }, { features, classCount }) {
    ensure(
      nodes.roots.length > 0 && leaves.length % classCount === 0,
      "a tree's leaves do not fit the classes",
    );
    for (let start = 0; start < leaves.length; start += classCount) {
      let total = 0;
      for (let at = start; at < start + classCount; at++) total += leaves[at] < 0 ? Number.NaN : leaves[at];
      ensure(Math.abs(total - 1) < 1e-4, "a leaf does not hold probabilities");
    }
    checkNodes(nodes, features, leaves.length / classCount);
  },
  predict(body, features, classCount) {
    const probabilities = sumLeaves(body, features, classCount);
    return body.nodes.roots.length > 1 ? normalizeRows(probabilities) : probabilities;
  },
};
