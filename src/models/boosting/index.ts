import { createLearner, type Learner } from "../learner.js";
import { boostingFamily } from "./family.js";
import type { BoostingDetails } from "./fit.js";
import type { BoostingOptions } from "./options.js";

export type { BoostingDetails, BoostingOptions };

/**
 * Gradient-boosted trees, most often the strongest single model on a table. Columns are cut into bins once, and
 * each tree grows leaf by leaf from histograms of the gradients. Missing values and categories need no preparing.
 * Time grows in step with rows, columns, rounds and, above two, classes.
 *
 * @example
 * ```ts
 * const model = gradientBoosting({ learningRate: 0.05, maxIter: 1000, earlyStopping: true }).fit(X, y);
 * model.predictProba(X);
 * model.nIter; // the rounds that early stopping kept
 * ```
 */
export function gradientBoosting(options?: Partial<BoostingOptions>): Learner<BoostingDetails> {
  return createLearner(boostingFamily, options);
}
