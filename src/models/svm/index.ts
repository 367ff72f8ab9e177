import { createLearner, type Learner } from "../learner.js";
import { svmFamily } from "./family.js";
import type { SvmDetails } from "./fit.js";
import type { SvmOptions } from "./options.js";

export type { SvmDetails, SvmOptions };

/**
 * A support vector machine: smooth boundaries that are often the best on small, dense, standardised data. One
 * machine is fitted to each pair of classes by sequential minimal optimisation, so the cost grows with the square
 * of the rows or faster.
 *
 * ```ts
 * const model = pipeline(standardScaler(), svm({ C: 10 })).fit(X, y);
 * ```
 */
export function svm(options?: Partial<SvmOptions>): Learner<SvmDetails> {
  return createLearner(svmFamily, options);
}
