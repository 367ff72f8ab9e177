import { InputError } from "../../../core/errors.js";
import {
  aBoolean,
  aNumber,
  anInteger,
  checked,
  option,
  resolveOptions,
  type Share,
} from "../../../core/options.js";
import { buildGenome, type Genome } from "../../../space/genome.js";
import { fromScale, type Slot, toScale } from "../../../space/slot.js";
import { type Individual, scoresOf } from "../../individual.js";
import { aStep, stepFor } from "../../operators/mutation.js";
import { bestFirst } from "../../ranking.js";
import type { Algorithm, Context } from "../algorithm.js";
import { correlate, variance } from "./covariance.js";
import { adapt, createDistribution, type Distribution, type Sample } from "./distribution.js";

export interface CmaEsOptions {
  /** The first step size, in each gene's units or as a share of its range; by default `{ fraction: 0.25 }`. */
  readonly sigma?: number | Share;
  /** Learns a scale for each gene but no correlations: O(n) for a sample instead of O(n^2). For long vectors. */
  readonly separable?: boolean;
  /** The factor by which the population grows at each restart, by default 1. Try 2 if there are many local optima. */
  readonly growth?: number;
}

const declared = {
  sigma: option(aStep(), { fraction: 0.25 }, "The first step size."),
  separable: option(aBoolean(), false, "Learns no correlations."),
  growth: option(aNumber({ min: 1, max: 4 }), 1, "The population's growth at a restart."),
};

const longestFull = 2000;
const largestGrowth = 128;
const flatGenerationsToRestart = 10;

interface Memory {
  readonly distribution: Distribution;
  readonly origin: readonly number[];
  /** Each gene's first step size, on its scale. */
  readonly units: readonly number[];
  samples: Sample[];
  best: Individual;
  flatGenerations: number;
}

/** Folds a place back and forth into the slot's range, so that the distribution itself needs no bounds. */
function mirrored({ low, high }: Slot, place: number): number {
  if (place >= low && place <= high) return place;
  const range = high - low;
  return range === 0 ? low : high - Math.abs((Math.abs(place - low) % (2 * range)) - range);
}

function begin(
  best: Individual,
  size: number,
  slots: readonly Slot[],
  settings: Required<CmaEsOptions>,
): Memory {
  const origin = buildGenome(slots, (slot, at) => toScale(slot, best.genome[at]));
  const units = buildGenome(slots, (slot) => Math.min(stepFor(slot, settings.sigma), slot.high - slot.low));
  const distribution = createDistribution(slots.length, size, settings.separable);
  return { distribution, origin, units, samples: [], best, flatGenerations: 0 };
}

function breed({ state, slots, random }: Context): Genome[] {
  const memory = state.memory as Memory;
  const { origin, units } = memory;
  const { mean, sigma, covariance, rates } = memory.distribution;
  memory.samples = rates.weights.map(() => {
    const draws = origin.slice();
    for (let at = 0; at < draws.length; at++) draws[at] = random.normal();
    return { draws, step: correlate(covariance, draws) };
  });
  return memory.samples.map(({ step }) => {
    const genome = step.slice();
    for (let at = 0; at < slots.length; at++) {
      const place = origin[at] + units[at] * (mean[at] + sigma * step[at]);
      genome[at] = fromScale(slots[at], mirrored(slots[at], place));
    }
    return genome;
  });
}

/** The step size at which even the narrowest gene spans a third of its range. Past it, all folds look alike. */
function widestSigma({ distribution, units }: Memory, slots: readonly Slot[]): number {
  let widest = 0;
  for (let at = 0; at < slots.length; at++) {
    const deviation = units[at] * Math.sqrt(variance(distribution.covariance, at));
    if (deviation > 0) widest = Math.max(widest, (slots[at].high - slots[at].low) / (3 * deviation));
  }
  return widest;
}

/** Learns from a generation. Returns false once the search has settled or broken down. */
function learn(memory: Memory, children: Individual[], order: number[], slots: readonly Slot[]): boolean {
  const { distribution, samples } = memory;
  const [top, middle] = [children[order[0]], children[order[order.length >> 1]]];
  if (top.score > memory.best.score) memory.best = top;
  const isFlat = top.score === middle.score || top.score - middle.score <= 1e-13 * Math.abs(top.score);
  memory.flatGenerations = isFlat ? memory.flatGenerations + 1 : 0;
  const ranked = order.map((position) => samples[position]);
  if (!adapt(distribution, ranked)) return false;
  const widest = widestSigma(memory, slots);
  distribution.sigma = Math.min(distribution.sigma, widest);
  return memory.flatGenerations < flatGenerationsToRestart && distribution.sigma > 1e-17 * widest;
}

/**
 * CMA-ES learns the scales and correlations of good steps, which makes it the best choice for real genes that
 * interact. It starts from the best of the first generation, and restarts from the best so far when it settles.
 * @example evolve({ space: { x: vector(20, real(-5, 5)) }, fitness, algorithm: cmaEs(), evaluations: 20_000 })
 */
export function cmaEs(options?: CmaEsOptions): Algorithm {
  const settings = resolveOptions("cmaEs", declared, options);
  return {
    name: "cmaEs",
    settings,
    keepsParents: false,
    populationSize(given, length) {
      if (length > longestFull && !settings.separable) {
        throw new InputError(`cmaEs takes up to ${longestFull} numbers, not ${length}. Set separable: true.`);
      }
      return checked(
        "cmaEs: population",
        given ?? 4 + Math.floor(3 * Math.log(length)),
        anInteger({ min: 4 }),
      );
    },
    breed,
    survive({ state, slots, size }, children) {
      const memory = state.memory as Memory | undefined;
      const order = bestFirst(scoresOf(children));
      if (!memory) state.memory = begin(children[order[0]], size, slots, settings);
      else if (!learn(memory, children, order, slots)) {
        const grown = Math.min(Math.round(children.length * settings.growth), size * largestGrowth);
        state.memory = begin(memory.best, grown, slots, settings);
      }
      return children;
    },
  };
}
