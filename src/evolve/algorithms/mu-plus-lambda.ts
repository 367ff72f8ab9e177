import { anInteger, either, oneOf, option, resolveOptions } from "../../core/options.js";
import { scoresOf } from "../individual.js";
import { bestFirst } from "../ranking.js";
import type { Algorithm } from "./algorithm.js";
import { breedUnseen, createVary, describeVariation, type Variation, variationOptions } from "./variation.js";

export interface MuPlusLambdaOptions extends Partial<Variation> {
  /** Lambda: the children of each generation. By default as many as the population, which is mu. */
  readonly children?: number | null;
}

/**
 * (mu + lambda): the best of parents and children together survive, and every child is new. Nothing good is lost
 * and no evaluation is wasted, so it suits a costly fitness.
 * @example evolve({ space, fitness, population: 10, algorithm: muPlusLambda({ children: 4 }) })
 */
export function muPlusLambda(options?: MuPlusLambdaOptions): Algorithm {
  const children = option(either(anInteger({ min: 1, max: 1e6 }), oneOf(null)), null, "Lambda.");
  const declared = { ...variationOptions(2), children };
  const settings = resolveOptions<Required<MuPlusLambdaOptions>>("muPlusLambda", declared, options);
  const vary = createVary(settings);
  return {
    name: "muPlusLambda",
    settings: describeVariation(settings),
    keepsParents: true,
    populationSize: (given = 20) => given,
    breed: (context, count = settings.children ?? context.size) =>
      breedUnseen(vary, context, scoresOf(context.population), count),
    survive({ population, size }, offspring) {
      // Children come first and so win ties, which lets the search drift across a plateau.
      const all = offspring.concat(population);
      return bestFirst(scoresOf(all), size).map((position) => all[position]);
    },
  };
}
