import { aNumber, anInteger, checked, oneOf, option, resolveOptions } from "../../core/options.js";
import type { Random } from "../../core/random.js";
import { fromScale, toScale } from "../../space/slot.js";
import { scoresOf } from "../individual.js";
import { aProbability } from "../operators/operator.js";
import { bestFirst } from "../ranking.js";
import type { Algorithm } from "./algorithm.js";

export interface DifferentialOptions {
  /** F: the factor on the difference of two individuals, by default 0.6. */
  readonly weight?: number;
  /** CR: the chance that a gene comes from the mutant, by default 0.9. Lower it if the genes are independent. */
  readonly crossoverProbability?: number;
  /** The individual that the difference is added to. "best" converges sooner and is trapped more easily. */
  readonly base?: "random" | "best";
}

const declared = {
  weight: option(aNumber({ above: 0, max: 2 }), 0.6, "The factor on a difference."),
  crossoverProbability: option(aProbability(), 0.9, "The chance that a gene comes from the mutant."),
  base: option(oneOf("random", "best"), "random", "What the difference is added to."),
};

/** Three positions that differ from each other and from `own`, if there are that many. */
function drawPartners(own: number, size: number, random: Random): number[] {
  const partners: number[] = [];
  while (partners.length < 3) {
    const partner = random.below(size);
    if (size < 4 || (partner !== own && !partners.includes(partner))) partners.push(partner);
  }
  return partners;
}

/**
 * Differential evolution (rand/1/bin or best/1/bin). Steps are differences between individuals, so they shrink as
 * the population closes in and there is no mutation size to choose. It suits a few dozen real genes.
 * @example evolve({ space, fitness, algorithm: differentialEvolution({ weight: 0.5 }) })
 */
export function differentialEvolution(options?: DifferentialOptions): Algorithm {
  const settings = resolveOptions("differentialEvolution", declared, options);
  const { weight, crossoverProbability } = settings;
  return {
    name: "differentialEvolution",
    settings,
    keepsParents: true,
    populationSize: (given = 50) =>
      checked("differentialEvolution: population", given, anInteger({ min: 4 })),
    breed({ population, random, slots }) {
      const best = settings.base === "best" ? bestFirst(scoresOf(population), 1)[0] : undefined;
      return population.map(({ genome }, own) => {
        const partners = drawPartners(own, population.length, random);
        const base = population[best ?? partners[0]].genome;
        const from = population[partners[1]].genome;
        const to = population[partners[2]].genome;
        const trial = genome.slice();
        const forced = random.below(slots.length);
        for (let at = 0; at < slots.length; at++) {
          if (at !== forced && random.uniform() >= crossoverProbability) continue;
          const slot = slots[at];
          const place = toScale(slot, base[at]) + weight * (toScale(slot, to[at]) - toScale(slot, from[at]));
          const inside = Math.max(slot.low, Math.min(slot.high, place));
          // Going only half way to a bound keeps the population from piling up on it.
          trial[at] = fromScale(slot, inside === place ? place : (inside + toScale(slot, genome[at])) / 2);
        }
        return trial;
      });
    },
    survive: ({ population }, trials) =>
      trials.map((trial, own) => (population[own]?.score > trial.score ? population[own] : trial)),
  };
}
