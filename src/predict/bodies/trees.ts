import * as v from "valibot";
import { zeroMatrix } from "../../core/matrix.js";
import { ensure } from "../damage.js";
import { normalizeRows } from "../link.js";
import { packed } from "../packed.js";
import type { BodyKind } from "./kind.js";
import { checkNodes, findLeaf, type Nodes, nodesSchema } from "./nodes.js";

/** One tree, or a forest whose trees are averaged. Leaves with the same probabilities may share an entry. */
export interface TreesBody {
  readonly kind: "trees";
  readonly nodes: Nodes;
  /** One probability for each class, for each leaf. */
  readonly leaves: Float64Array;
}

export const treesSchema = v.object({
  kind: v.literal("trees"),
  nodes: nodesSchema,
  leaves: packed(Float64Array),
});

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
  predict({ nodes, leaves }, { data, rows, columns }, classCount) {
    const probabilities = zeroMatrix(rows, classCount);
    const output = probabilities.data;
    for (const root of nodes.roots) {
      for (let row = 0; row < rows; row++) {
        const leaf = findLeaf(nodes, root, data, row * columns) * classCount;
        for (let label = 0; label < classCount; label++)
          output[row * classCount + label] += leaves[leaf + label];
      }
    }
    return nodes.roots.length > 1 ? normalizeRows(probabilities) : probabilities;
  },
};
