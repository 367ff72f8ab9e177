import * as v from "valibot";
import { zeroMatrix } from "../../core/matrix.js";
import { ensure, ensureFinite } from "../damage.js";
import { outputCount, toProbabilities } from "../link.js";
import { packed } from "../packed.js";
import type { BodyKind } from "./kind.js";
import { checkNodes, findLeaf, type Nodes, nodesSchema } from "./nodes.js";
import { addTreesToBatches } from "./row-sets.js";

/** Fewer rows are quicker walked one by one, to the very same sums. */
const fewestForBatch = 32;

/** Trees whose leaves add up to scores. The trees take the outputs in turn. */
export interface BoostedBody {
  readonly kind: "boosted";
  readonly nodes: Nodes;
  readonly leaves: Float32Array;
  /** Each output's score before any tree. */
  readonly baseline: Float32Array;
}

export const boostedSchema = v.object({
  kind: v.literal("boosted"),
  nodes: nodesSchema,
  leaves: packed(Float32Array),
  baseline: packed(Float32Array),
});

export const boosted: BodyKind<BoostedBody> = {
  acceptsMissing: true,
  check({ nodes, leaves, baseline }, { features, classCount }) {
    ensure(baseline.length === outputCount(classCount), "the boosted outputs do not fit the classes");
    ensureFinite(baseline, "the starting scores");
    ensureFinite(leaves, "the leaves");
    checkNodes(nodes, features, leaves.length);
  },
  predict({ nodes, leaves, baseline }, features) {
    const { data, rows, columns } = features;
    const outputs = baseline.length;
    const scores = zeroMatrix(rows, outputs);
    for (let row = 0; row < rows; row++) scores.data.set(baseline, row * outputs);
    if (rows >= fewestForBatch) {
      addTreesToBatches(nodes, leaves, features, scores);
      return toProbabilities(scores);
    }
    for (let tree = 0; tree < nodes.roots.length; tree++) {
      for (let row = 0, at = tree % outputs; row < rows; row++, at += outputs) {
        scores.data[at] += leaves[findLeaf(nodes, nodes.roots[tree], data, row * columns)];
      }
    }
    return toProbabilities(scores);
  },
};
