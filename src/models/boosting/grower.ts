import { randomStream } from "../../core/random.js";
import type { BinnedTable } from "./binned.js";
import { keptHistograms, leafBytes, mostLeaves, padded, sampleBytes, splitBytes } from "./layout.js";
import type { BoostingOptions } from "./options.js";

/** A tree as the kernels left it: its `Split` records, then the value of each leaf. */
export type GrownTree = Int32Array;

export const splitCountOf = (tree: GrownTree) => (tree.byteLength - 4) / (splitBytes + 4);

/** Sets the kernels up for a fit, and gives the function that adds a tree for one output. */
export function useGrower(table: BinnedTable, options: BoostingOptions, meanWeight: number) {
  const { workspace, histogramBytes } = table;
  const { kernels } = workspace;
  const rows = table.training.rows.length;
  const leaves = mostLeaves(options, rows);
  const perTree = Math.ceil(options.maxFeaturesPerTree * table.columns.length);
  kernels.useLimits(
    leaves,
    Math.min(options.maxDepth ?? Infinity, leaves),
    Math.min(options.minSamplesLeaf, rows),
    perTree,
    Math.ceil(options.maxFeatures * perTree),
    Number(options.splitter === "random"),
  );
  kernels.useSteps(options.learningRate, options.l2Regularization / meanWeight, options.maxLeafValue);

  const splits = workspace.reserve((splitBytes + 4) * leaves);
  kernels.useBuffers(
    workspace.reserve(2 * sampleBytes * padded(rows)),
    workspace.allocate(leafBytes * leaves),
    splits,
    workspace.reserve(4 * leaves),
    workspace.reserve(4 * (padded(rows) + padded(table.validation.rows.length))),
    workspace.reserve(64 * leaves),
    workspace.reserve(4 * perTree),
  );
  const histograms = keptHistograms(leaves, histogramBytes);
  const slotBytes = Math.max(histogramBytes, 16);
  kernels.usePool(workspace.reserve(histograms * slotBytes), slotBytes, histograms);

  const random = randomStream(options.seed, "boosting");
  const byGradient = Number(options.sampling === "gradient");
  return (output: number): GrownTree => {
    const count = kernels.boost(output, random.bits(), options.subsample, byGradient);
    return workspace.view(Int32Array, splits, (splitBytes / 4 + 1) * count + 1).slice();
  };
}
