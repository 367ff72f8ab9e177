import { toProbabilities } from "../../predict/link.js";
import type { Fit, Spend } from "../family.js";
import type { BinnedTable } from "./binned.js";
import { gainShares, toBody } from "./body.js";
import { type GrownTree, splitCountOf, useGrower } from "./grower.js";
import type { BoostingOptions } from "./options.js";
import { useTargets } from "./targets.js";

/** What a fitted `gradientBoosting` model shows beside its predictions. */
export interface BoostingDetails {
  /** The rounds that the model holds. */
  nIter: number;
  /** The log loss on the held-out rows after each round that was run; empty without early stopping. */
  validationLossCurve: number[];
  /** Each column's share of the gain of all splits. */
  featureImportances: number[];
}

export function fitBoosting(
  table: BinnedTable,
  options: BoostingOptions,
  stopping: boolean,
  spend: Spend,
): Fit<BoostingDetails> {
  const { kernels } = table.workspace;
  const targets = useTargets(table, options.classWeight);
  const grow = useGrower(table, options, targets.meanWeight);
  const outputs = targets.baseline.length;
  const trees: GrownTree[] = [];
  const losses: number[] = [];
  let rounds = 0;
  kernels.updateProbabilities();
  for (let round = 1, lastGain = 0; round <= options.maxIter; round++) {
    for (let output = 0; output < outputs; output++) {
      trees.push(grow(output));
      spend(kernels.takeWork());
    }
    kernels.updateProbabilities();
    if (!stopping) {
      rounds = round;
      continue;
    }
    const best = losses[rounds - 1] ?? Infinity;
    const loss = kernels.validationLoss() / table.validation.rows.length;
    losses.push(loss);
    if (loss < best) {
      rounds = round;
      targets.keepScores();
    }
    if (loss < best - options.tol) lastGain = round;
    if (round - lastGain >= options.nIterNoChange) break;
  }
  if (!stopping) targets.keepScores();
  spend(kernels.takeWork());
  trees.length = rounds * outputs;

  const { columns, training } = table;
  return {
    size: trees.reduce((total, tree) => total + 2 * splitCountOf(tree) + 1, 0),
    rounds,
    body: () => toBody(trees, columns, targets.baseline),
    details: () => ({
      nIter: rounds,
      validationLossCurve: losses,
      featureImportances: gainShares(trees, columns, training.dataset.features.columns),
    }),
    validationProbabilities: () => toProbabilities(targets.keptScores()),
  };
}
