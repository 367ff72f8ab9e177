import { createLearner, type Learner } from "../learner.js";
import { logisticFamily } from "./family.js";
import type { LogisticDetails } from "./fit.js";
import type { LogisticOptions } from "./options.js";

export type { LogisticDetails, LogisticOptions };

/**
 * Logistic regression with an L2 penalty, multinomial for more than two classes: the quickest model here, and the
 * baseline that others must beat. It minimises scikit-learn's objective by preconditioned L-BFGS, so it converges on
 * unscaled columns too. An iteration costs rows x columns x classes.
 *
 * @example
 * const model = logisticRegression({ C: 0.1 }).fit(X, y);
 * model.coef;
 */
export function logisticRegression(options?: Partial<LogisticOptions>): Learner<LogisticDetails> {
  return createLearner(logisticFamily, options);
}
