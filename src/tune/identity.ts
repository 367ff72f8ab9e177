import type { Identity } from "../evolve/journal.js";
import type { TuneOptions } from "./options.js";
import { fingerprint } from "./problem/fingerprints.js";
import type { Run } from "./run.js";

/** What a resumed search must share with the one that it continues: all but its budget and where it runs. */
export function identityOf({ source, objective, seed }: Run, options: TuneOptions, test: unknown): Identity {
  const {
    models,
    space,
    population,
    algorithm,
    folds,
    validationSize,
    prune,
    single,
    selectFeatures,
    pareto,
  } = options;
  const { testSize, nested, weight, group, orderBy, keep } = options;
  return {
    data: fingerprint(source.table.columns),
    test: test && fingerprint(test),
    target: source.target,
    positive: source.positive === undefined ? undefined : source.classes[source.positive],
    features: source.features.map(({ name }) => name),
    metric: objective.metric.name,
    costs: objective.costs,
    algorithm: algorithm && { name: algorithm.name, ...algorithm.settings },
    ...{ seed, testSize, nested, weight, group, orderBy, keep },
    ...{ models, space, population, folds, validationSize, prune, single, selectFeatures, pareto },
  };
}
