import { deriveSeed } from "../../core/random.js";
import { rowWeights } from "../common-options.js";
import type { Dataset } from "../dataset.js";
import type { Grower } from "../tree/grower.js";
import { uploadWeights } from "../tree/upload.js";
import { drawCount, type ForestOptions } from "./options.js";

function runningTotals(weights: Float64Array): Float64Array {
  let total = 0;
  return weights.map((weight) => (total += weight));
}

/**
 * Gives the function from a tree's number to the address of its rows' weights, valid until the next call.
 * With a bootstrap, rows are drawn in proportion to their weight, and then weigh as often as they were drawn.
 */
export function createBagger({ workspace, shape }: Grower, training: Dataset, options: ForestOptions) {
  const weights = rowWeights(options.classWeight, training);
  const draws = drawCount(options, shape.rows);
  const address = uploadWeights(workspace, weights, shape.rows);
  const totals = weights && draws ? workspace.copy(runningTotals(weights)) : 0;
  return (tree: number): number => {
    if (draws) workspace.kernels.drawRows(address, draws, deriveSeed(options.seed, "rows", tree), totals);
    return address;
  };
}
