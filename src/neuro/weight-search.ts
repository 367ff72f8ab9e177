import { InputError } from "../core/errors.js";
import { aNumber, anInteger, either, oneOf, option } from "../core/options.js";
import { randomStream } from "../core/random.js";
import { cmaEs } from "../evolve/algorithms/cma/cma-es.js";
import { geneticAlgorithm } from "../evolve/algorithms/genetic.js";
import { mostNumbers } from "../evolve/engine.js";
import { uniformCrossover } from "../evolve/operators/crossover.js";
import { gaussianMutation } from "../evolve/operators/mutation.js";
import { truncationSelection } from "../evolve/operators/selection.js";
import { real, vector } from "../space/genes.js";

/** How weights evolve. */
export interface WeightSearchOptions {
  /** By default 80. */
  readonly population: number;
  /** "genetic", the default, or "cma-es". */
  readonly strategy: "genetic" | "cma-es";
  /** The deviation of the noise that weights gain: by default 0.2, or a fifth of a starting weight's usual size. */
  readonly mutationSize: number | null;
}

export const weightSearchOptions = {
  population: option(
    anInteger({ min: 4, max: 100_000 }),
    80,
    "The networks in each generation of the genetic solver.",
  ),
  strategy: option(
    oneOf("genetic", "cma-es"),
    "genetic",
    '"genetic" keeps the best 2 and breeds from the best quarter; "cma-es" learns which weights should move together.',
  ),
  mutationSize: option(
    either(aNumber({ above: 0, max: 1000 }), oneOf(null)),
    null,
    "The deviation of the noise that evolving weights gain: 0.2, or a fifth of a starting weight's usual size.",
  ),
};

/** Beyond this many weights, a full covariance takes longer to learn than a run lasts. */
const longestCorrelated = 100;

/** Far past where a unit saturates, so the bound only keeps weights finite. */
const weightBound = 100;

export const isSeparable = (count: number) => count > longestCorrelated;

/** The space, the algorithm and the first generation: drawn from N(0, 1), or else `start` and mutants of it. */
export function weightSearch(
  count: number,
  options: WeightSearchOptions,
  seed: number,
  start?: readonly number[],
) {
  if (count * options.population > mostNumbers) {
    throw new InputError(
      `A population of ${options.population} networks of ${count} weights passes the limit of ${mostNumbers} weights in all. Use a smaller network or population.`,
    );
  }
  const usualSize = start && Math.sqrt(start.reduce((total, weight) => total + weight ** 2, 0) / count);
  const sigma = options.mutationSize ?? 0.2 * (usualSize || 1);
  const bound = (start ?? []).reduce((most, weight) => Math.max(most, 10 * Math.abs(weight)), weightBound);
  const random = randomStream(seed, "weights");
  const mutant = (weight: number) =>
    Math.max(-bound, Math.min(bound, weight + (start ? sigma / 2 : 1) * random.normal()));
  const centre = start ?? new Array<number>(count).fill(0);
  const initial = Array.from({ length: options.population }, (_, index) =>
    start && index === 0 ? start : centre.map(mutant),
  );
  const algorithm =
    options.strategy === "cma-es"
      ? cmaEs({ sigma, separable: isSeparable(count) })
      : geneticAlgorithm({
          selection: truncationSelection({ fraction: 0.25 }),
          crossover: uniformCrossover(),
          crossoverProbability: 1,
          mutation: gaussianMutation({ sigma, geneProbability: 0.2 }),
          elites: 2,
        });
  return { space: { weights: vector(count, real(-bound, bound)) }, algorithm, initial };
}
