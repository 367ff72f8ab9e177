import { resolveOptions } from "../../core/options.js";
import { succeeded } from "../individual.js";
import { bestByCrowding } from "../pareto.js";
import type { Algorithm } from "./algorithm.js";
import { breedUnseen, createVary, describeVariation, type Variation, variationOptions } from "./variation.js";

/**
 * NSGA-II, for several objectives: survivors are taken front by front, and spread along the last front that fits.
 * `evolve` runs it by default when `direction` is a list. A generation costs O(n^2) comparisons at worst.
 * @example evolve({ space, fitness: (genes) => [gain(genes), cost(genes)], direction: ["maximize", "minimize"] })
 */
export function nsga2(options?: Partial<Variation>): Algorithm {
  const settings = resolveOptions("nsga2", variationOptions(2), options);
  const vary = createVary(settings);
  return {
    name: "nsga2",
    settings: describeVariation(settings),
    keepsParents: true,
    takesSeveralObjectives: true,
    populationSize: (given = 100) => given,
    breed(context, count = context.size) {
      const standings = context.population.map((each, position) => (succeeded(each) ? -position : -Infinity));
      return breedUnseen(vary, context, standings, count);
    },
    survive: ({ population, directions, size }, children) =>
      bestByCrowding(population.concat(children), directions, size),
  };
}
