import { InputError } from "../../core/errors.js";
import { anInteger, option, resolveOptions } from "../../core/options.js";
import { scoresOf } from "../individual.js";
import { bestFirst } from "../ranking.js";
import type { Algorithm, Child } from "./algorithm.js";
import { createVary, describeVariation, type Variation, variationOptions } from "./variation.js";

export interface GeneticOptions extends Partial<Variation> {
  /** How many of the best enter the next generation unchanged, by default 1. */
  readonly elites?: number;
}

/**
 * The generational genetic algorithm: children replace their parents, but for the elites. It suits any mix of
 * genes, and is what `evolve` runs by default.
 * @example geneticAlgorithm({ crossover: onePointCrossover(), crossoverProbability: 0.7, elites: 0 })
 */
export function geneticAlgorithm(options?: GeneticOptions): Algorithm {
  const declared = { ...variationOptions(), elites: option(anInteger({ min: 0 }), 1, "The best to keep.") };
  const settings = resolveOptions<Required<GeneticOptions>>("geneticAlgorithm", declared, options);
  const { elites } = settings;
  const vary = createVary(settings);
  return {
    name: "geneticAlgorithm",
    settings: describeVariation(settings),
    keepsParents: false,
    populationSize(given = 50) {
      if (given > elites) return given;
      throw new InputError(
        `population (${given}) must be larger than elites (${elites}), or nothing is bred.`,
      );
    },
    breed(context) {
      const scores = scoresOf(context.population);
      const kept: Child[] = bestFirst(scores, elites).map((position) => context.population[position]);
      const immigrant = context.isStuck && settings.mutationProbability > 0 && context.drawUnseen();
      if (immigrant) kept.push(immigrant);
      return kept.concat(vary(context, scores, context.size - kept.length));
    },
    survive: (_, children) => children,
  };
}
