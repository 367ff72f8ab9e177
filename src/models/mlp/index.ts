import { createLearner, type Learner } from "../learner.js";
import { type MlpDetails, mlpFamily } from "./family.js";
import type { MlpOptions, MlpWeights } from "./options.js";

export type { MlpDetails, MlpOptions, MlpWeights };

/**
 * A multi-layer perceptron, trained on log loss. It learns smooth boundaries that trees can only approach in steps.
 * Its columns need like scales: standardise them, or set `softClip`. An epoch costs rows x parameters.
 *
 * @example
 * const model = mlp({ hiddenLayerSizes: [16, 8], softClip: 3, earlyStopping: true }).fit(X, y);
 * model.lossCurve;
 */
export function mlp(options?: Partial<MlpOptions>): Learner<MlpDetails> {
  return createLearner(mlpFamily, options);
}
