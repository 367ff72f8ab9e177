import { type Algorithm, type Context, genomeOf } from "../../evolve/algorithms/algorithm.js";
import { type Individual, succeeded } from "../../evolve/individual.js";
import type { Genome } from "../../space/genome.js";
import { type Slot, toScale } from "../../space/slot.js";
import { type Point, Surrogate } from "./surrogate.js";

interface Memory {
  /** Every individual so far, oldest first. */
  readonly archive: readonly Individual[];
  readonly relevance: readonly number[];
}

/** The children that are bred for each one that is evaluated. */
const litter = 16;
const boldness = 0.5;

/** What each gene's relevance is taken to be until the scores say otherwise. */
const usualRelevance = (slots: readonly Slot[]) => 8 / slots.length;

/** The surrogate's cost is cubic, so it learns from the best and the latest individuals only. */
const [mostBest, mostLatest] = [32, 32];

/** A search that has had this many candidates is a cheap one, where screening costs more than it saves. */
const mostScreened = 200;

function toPoint(genome: Genome, slots: readonly Slot[]): Point {
  return slots.map((slot, at) => (toScale(slot, genome[at]) - slot.low) / (slot.high - slot.low || 1));
}

/** Ranks rather than scores, so that neither the metric's scale nor one disaster matters. */
function fitSurrogate({ archive, relevance }: Memory, slots: readonly Slot[]): Surrogate {
  const ranked = archive.toSorted((first, second) => second.score - first.score);
  const latest = new Set(archive.slice(-mostLatest));
  const known = ranked.filter((individual, rank) => rank < mostBest || latest.has(individual));
  const scores = known.map(({ score }) => {
    const share = (known.findIndex((other) => other.score === score) + 0.5) / known.length;
    return Math.log(1 / share - 1) / 1.8;
  });
  return new Surrogate(
    known.map(({ genome }) => toPoint(genome, slots)),
    scores,
    relevance,
  );
}

/** Breeds as `inner` does, but many more children than are wanted, and keeps those that a surrogate model favours. */
export function screened(inner: Algorithm): Algorithm<Memory> {
  return {
    ...inner,
    breed(context: Context<Memory>, count = context.size) {
      const { slots, state } = context;
      if (!state.memory || state.memory.archive.length > mostScreened) return inner.breed(context, count);
      const surrogate = fitSurrogate(state.memory, slots);
      state.memory = { ...state.memory, relevance: surrogate.betterRelevance(usualRelevance(slots)) };
      const litters = inner.breed(context, count * litter).map(genomeOf);
      const promises = litters.map((genome) => surrogate.promise(toPoint(genome, slots), boldness));
      // The best of each litter rather than of all, which keeps a generation varied.
      return litters.slice(0, count).map((_, first) => {
        let best = first;
        for (let at = first; at < litters.length; at += count) if (promises[at] > promises[best]) best = at;
        return litters[best];
      });
    },
    survive(context, children) {
      const { slots, state } = context;
      const { archive = [], relevance = slots.map(() => usualRelevance(slots)) } = state.memory ?? {};
      const grown = archive.length > mostScreened ? archive : [...archive, ...children.filter(succeeded)];
      if (grown.length > 0) state.memory = { archive: grown, relevance };
      return inner.survive(context, children);
    },
  };
}
