import { acquireWorkspace } from "../../kernels/generated/dense.js";
import { oneWorkspace } from "../../kernels/workspace.js";
import { parameterCount } from "../../neuro/network.js";
import { outputCount } from "../../predict/link.js";
import { classFactors, rowWeights } from "../common-options.js";
import type { Dataset } from "../dataset.js";
import { Network } from "../dense/network.js";
import { loadTiles } from "../dense/rows.js";
import { identityScaling } from "../dense/scalings.js";
import type { Family } from "../family.js";
import { backpropagate } from "./backpropagate.js";
import type { Progress } from "./descend.js";
import { estimate } from "./estimate.js";
import { evolveWeights, type GeneticProgress } from "./genetic.js";
import { inputScaling, type Profile, profileColumns } from "./inputs.js";
import { type MlpOptions, type MlpWeights, mlpOptions } from "./options.js";
import { search } from "./search.js";
import { randomLayers, toLayers, toWeights } from "./weights.js";

/** What a fitted network shows beside its predictions. Its first layer takes the inputs after any scaling. */
export interface MlpDetails extends Progress, GeneticProgress, MlpWeights {
  /** The number of weights and biases. */
  readonly parameterCount: number;
}

/** Validation rows count for as much as training rows of their class do. */
function weighLike(training: Dataset, validation: Dataset, { classWeight }: MlpOptions): Dataset {
  if (classWeight === null) return validation;
  const factors = classFactors(classWeight, training);
  const { labels, weights } = validation;
  return {
    ...validation,
    weights: Float64Array.from(labels, (label, row) => factors[label] * (weights?.[row] ?? 1)),
  };
}

const sharedWorkspace = /* @__PURE__ */ oneWorkspace(acquireWorkspace);

export const mlpFamily: Family<MlpOptions, MlpDetails> = {
  name: "mlp",
  learner: "mlp",
  encoding: "scaled",
  options: mlpOptions,
  search,
  estimate,
  withRounds: (rounds) => ({ maxIter: rounds, nIterNoChange: rounds, earlyStopping: false }),
  prepare(training, validation) {
    let profiles: Profile[] | undefined;
    const chosenScaling = (options: MlpOptions) => {
      if (options.softClip === null && options.numericSteps === 0) return undefined;
      profiles ??= profileColumns(training.features);
      return inputScaling(profiles, options);
    };
    return {
      fit(options, spend) {
        const workspace = sharedWorkspace();
        return workspace.scoped(() => {
          const { activation, hiddenLayerSizes, initialWeights } = options;
          const chosen = chosenScaling(options);
          const scaling = chosen ?? identityScaling(training.features.columns);
          const sizes = [scaling.columns.length, ...hiddenLayerSizes, outputCount(training.classes.length)];
          const network = new Network(workspace, sizes, activation);
          network.writeLayers(
            initialWeights ? toLayers(initialWeights, sizes) : randomLayers(sizes, options),
          );
          const tiles = validation && loadTiles(workspace, weighLike(training, validation, options), scaling);
          const weighted = { ...training, weights: rowWeights(options.classWeight, training) };
          const solve = options.solver === "genetic" ? evolveWeights : backpropagate;
          const progress = solve(network, { training: weighted, scaling, validation: tiles }, options, spend);
          const size = parameterCount(sizes);
          const layers = network.readLayers();
          const probabilities = tiles && network.probabilities(tiles);
          return {
            size,
            rounds: progress.validationScores.length > 0 ? progress.bestEpoch : undefined,
            body: () => ({ kind: "network", activation, scaling: chosen, layers }),
            details: () => ({ ...progress, ...toWeights(layers), parameterCount: size }),
            validationProbabilities: probabilities && (() => probabilities),
          };
        });
      },
      release() {},
    };
  },
};
