import { type Algorithm, type Context, genomeOf } from "../../evolve/algorithms/algorithm.js";
import { succeeded } from "../../evolve/individual.js";
import type { Genome } from "../../space/genome.js";
import { type Slot, toScale } from "../../space/slot.js";
import { type Evidence, judge, type Point, usualRelevance } from "./surrogate.js";

interface Memory {
  /** Every individual so far, oldest first. */
  readonly archive: readonly { readonly point: Point; readonly score: number }[];
  readonly relevance: readonly number[];
}

/** The children that are bred for each one that is evaluated. */
const litter = 16;

/** The surrogate's cost is cubic, so it learns from the best and the latest individuals only. */
const [mostBest, mostLatest] = [32, 32];

/** A search that has had this many candidates is a cheap one, where screening costs more than it saves. */
const mostScreened = 200;

function toPoint(genome: Genome, slots: readonly Slot[]): Point {
  return slots.map((slot, at) => (toScale(slot, genome[at]) - slot.low) / (slot.high - slot.low || 1));
}

/** Ranks rather than scores, so that neither the metric's scale nor one disaster matters. */
function evidenceOf({ archive, relevance }: Memory): Evidence {
  const ranked = archive.toSorted((first, second) => second.score - first.score);
  const latest = new Set(archive.slice(-mostLatest));
  const known = ranked.filter((individual, rank) => rank < mostBest || latest.has(individual));
  const descending = known.map(({ score }) => score);
  const scores = descending.map(
    (score) => Math.log(known.length / (descending.indexOf(score) + 0.5) - 1) / 1.8,
  );
  return { points: known.map(({ point }) => point), scores, relevance };
}

/** Breeds as `inner` does, but many more children than are wanted, and keeps those that a surrogate model favours. */
export function screened(inner: Algorithm): Algorithm<Memory> {
  return {
    ...inner,
    breed(context: Context<Memory>, count = context.size) {
      const { slots, state } = context;
      if (!state.memory || state.memory.archive.length > mostScreened) return inner.breed(context, count);
      const litters = inner.breed(context, count * litter).map(genomeOf);
      const points = litters.map((genome) => toPoint(genome, slots));
      const { promises, relevance } = judge(evidenceOf(state.memory), points);
      state.memory = { ...state.memory, relevance };
      // The best of each litter rather than of all, which keeps a generation varied.
      return litters.slice(0, count).map((_, first) => {
        let best = first;
        for (let at = first; at < litters.length; at += count) if (promises[at] > promises[best]) best = at;
        return litters[best];
      });
    },
    survive(context, children) {
      const { slots, state } = context;
      const { archive = [], relevance = slots.map(() => usualRelevance(slots.length)) } = state.memory ?? {};
      const added = archive.length > mostScreened ? [] : children.filter(succeeded);
      const grown = archive.concat(
        added.map(({ genome, score }) => ({ point: toPoint(genome, slots), score })),
      );
      if (grown.length > 0) state.memory = { archive: grown, relevance };
      return inner.survive(context, children);
    },
  };
}
