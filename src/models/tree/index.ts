import { createLearner, type Learner } from "../learner.js";
import { treeFamily } from "./family.js";
import type { TreeOptions } from "./options.js";
import type { TreeDetails } from "./prepare.js";

export type { TreeDetails, TreeOptions };

/**
 * A classification tree (CART) with exact splits: the one model that can be read as rules. It needs no scaling
 * and takes missing values. Fitting costs about rows x columns x depth. With no limits it learns the rows by heart.
 *
 * @example
 * decisionTree({ maxDepth: 14, minSamplesLeaf: { fraction: 0.015 } }).fit(X, y).featureImportances;
 */
export function decisionTree(options?: Partial<TreeOptions>): Learner<TreeDetails> {
  return createLearner(treeFamily, options);
}
