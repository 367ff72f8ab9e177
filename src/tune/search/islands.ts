import { InputError } from "../../core/errors.js";
import { muPlusLambda } from "../../evolve/algorithms/mu-plus-lambda.js";
import { nsga2 } from "../../evolve/algorithms/nsga2.js";
import { uniformCrossover } from "../../evolve/operators/crossover.js";
import { gaussianMutation } from "../../evolve/operators/mutation.js";
import { families, familyNamed } from "../../models/families.js";
import type { Family } from "../../models/family.js";
import type { Setting } from "../fitting/fitter.js";
import { isSingle, type TuneOptions } from "../options.js";
import type { Notify } from "../problem/source.js";
import { Island } from "./island.js";
import { openingWork, type Plan, shapeFor } from "./plan.js";
import { screened } from "./screened.js";
import { userSearch, withFeatureMask } from "./spaces.js";

/** The families that the options ask for, or undefined if they leave it open. */
export function namedFamilies({
  models,
  space = {},
}: Pick<TuneOptions, "models" | "space">): Family[] | undefined {
  const inSpace = Object.keys(space).map(familyNamed);
  if (!models) return inSpace.length > 0 ? inSpace : undefined;
  if (models.length === 0)
    throw new InputError("models is empty. Name at least one family, or leave it out.");
  return [...new Set(models)].map(familyNamed);
}

/** Every family, less those whose cost grows faster than the rows and has outgrown the budget. */
export function suitedFamilies({ problem, splits }: Setting, work: number, notify: Notify): Family[] {
  const rows = splits[0].train.length;
  return families.filter((family) => {
    const cost = openingWork(problem, family, rows);
    const isSteep = cost > 3 * openingWork(problem, family, Math.ceil(rows / 2));
    if (!isSteep || cost * splits.length < 0.3 * work) return true;
    notify(
      `Left the ${family.name} family out: it is too slow for so many rows. To try it, name it in --models.`,
    );
    return false;
  });
}

/** Few parents suit budgets of tens to hundreds of candidates; a Pareto front needs room for its spread. */
const [parents, paretoParents] = [5, 24];
const randomFounders = 4;

export function createIslands(
  setting: Setting,
  chosen: readonly Family[],
  plan: Plan,
  options: TuneOptions,
): Island[] {
  const { problem, splits, seed } = setting;
  const { algorithm, pareto = false, prune = !pareto } = options;
  const variation = {
    crossover: uniformCrossover(),
    mutation: gaussianMutation({ sigma: { fraction: 0.3 }, geneProbability: 0.5 }),
  };
  return chosen.map((family) => {
    const shape = shapeFor(problem, family, plan.rows ?? splits[0].train.length);
    const builtIn = family.search(shape);
    const given = options.space?.[family.name];
    const base = given === undefined ? builtIn : userSearch(family, given, builtIn.fixed);
    const search = options.selectFeatures ? withFeatureMask(base, problem.inputs.length) : base;
    const evolution = algorithm
      ? { algorithm, population: options.population }
      : {
          algorithm: pareto ? nsga2(variation) : screened(muPlusLambda(variation)),
          population: pareto ? paretoParents : parents,
          founders: Math.max(2 * randomFounders, search.portfolio.length + randomFounders),
        };
    const withDefault = given === undefined;
    return new Island({
      family,
      search,
      shape,
      folds: plan.folds,
      ...evolution,
      withDefault,
      prune,
      pareto,
      single: isSingle(options),
      seed,
    });
  });
}
