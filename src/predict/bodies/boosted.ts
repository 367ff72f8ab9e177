import { zeroMatrix } from "../../core/matrix.js";
import { ensure, ensureFinite } from "../damage.js";
import { outputCount, toProbabilities } from "../link.js";
import { packed } from "../packed.js";
import type { BodyKind } from "./kind.js";
import { checkNodes, type Nodes, nodesSchema } from "./nodes.js";
import { addTreesToBatches } from "./row-sets.js";
import { walkRow } from "./walk-row.js";

/** Fewer rows are quicker walked split by split, to the very same sums. */
const fewestForBatch = 100;

/** Trees whose leaves add up to scores. The trees take the outputs in turn. */
export interface BoostedBody {
  readonly kind: "boosted";
  readonly nodes: Nodes;
  readonly leaves: Float32Array;
  /** Each output's score before any tree. */
  readonly baseline: Float32Array;
}

export const boostedFields = {
  nodes: nodesSchema,
  leaves: packed(Float32Array),
  baseline: packed(Float32Array),
};

export const boosted: BodyKind<BoostedBody> = {
  acceptsMissing: true,
  check({ nodes, leaves, baseline }, { features, classCount }) {
    ensure(baseline.length === outputCount(classCount), "the boosted outputs do not fit the classes");
    ensureFinite(baseline, "the starting scores");
    ensureFinite(leaves, "the leaves");
    checkNodes(nodes, features, leaves.length);
  },
  predict({ nodes, leaves, baseline }, features) {
    const { rows } = features;
    const outputs = baseline.length;
    const scores = zeroMatrix(rows, outputs);
    for (let row = 0; row < rows; row++) scores.data.set(baseline, row * outputs);
    if (rows >= fewestForBatch) addTreesToBatches(nodes, leaves, features, scores);
    else for (let row = 0; row < rows; row++) walkRow(nodes, features, row, leaves, scores);
    return toProbabilities(scores);
  },
};
