import { createLearner, type Learner } from "../learner.js";
import { forestFamily } from "./family.js";
import type { ForestOptions } from "./options.js";
import type { ForestDetails } from "./prepare.js";

export type { ForestDetails, ForestOptions };

/**
 * The average of many trees, each grown on its own draw of rows and columns, or with random thresholds for
 * `extraTrees`. It is strong with no tuning, needs no scaling and takes missing values. Fitting costs about
 * trees x rows x sqrt(columns) x depth.
 *
 * @example
 * randomForest({ nEstimators: 200, oobScore: true }).fit(X, y).oobScore;
 */
export function randomForest(options?: Partial<ForestOptions>): Learner<ForestDetails> {
  return createLearner(forestFamily, options);
}
