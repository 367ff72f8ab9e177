import { toScore } from "./individual.js";
import type { Search } from "./search.js";
import type { Limits, StopReason } from "./types.js";

/** With no limit on generations, this many in a row that bring nothing new would otherwise go on for ever. */
const barrenLimit = 1000;

function generationLimit({ generations, evaluations, seconds, target, stagnation }: Limits): number {
  if (generations !== undefined) return generations;
  if (evaluations !== undefined || seconds !== undefined) return Infinity;
  return target === undefined && stagnation === undefined ? 100 : 10_000;
}

/** The limit that the search has reached between generations, if any, leaving aside the clock and the signal. */
export function reachedLimit({ state, engine, directions }: Search, limits: Limits): StopReason | undefined {
  const { target, evaluations = Infinity, stagnation = Infinity } = limits;
  const generations = generationLimit(limits);
  if (target !== undefined && state.bestScore >= toScore(target, directions[0])) return "target";
  if (engine.isExhausted(state)) return "exhausted";
  if (state.logbook.length > generations) return "generations";
  if (state.evaluations >= evaluations) return "evaluations";
  if (state.stagnant >= stagnation) return "stagnation";
  if (generations === Infinity && state.barren >= barrenLimit) return "converged";
  return undefined;
}
