import * as v from "valibot";
import { InputError } from "../core/errors.js";
import { checkOptions, rule } from "../core/options.js";
import type { Genes, Space } from "../space/genes.js";
import { decodeGenome } from "../space/genome.js";
import { evolutionRules } from "./options.js";
import { Search, type Snapshot } from "./search.js";
import type { EvolutionOptions, FitnessOf, Goal, Standing } from "./types.js";

/** A search whose loop is yours. */
export interface Evolution<Of extends Space, Aim extends Goal> {
  /**
   * The next generation's individuals that need a fitness. It may be empty if all have been seen; tell an empty
   * list to go on. Asking again before telling gives the same individuals.
   */
  ask(): Genes<Of>[];
  /** Takes their fitness, in the same order. NaN marks a failure. */
  tell(fitnesses: ArrayLike<FitnessOf<Aim>>): void;
  /** Whether every genome of a finite space has been evaluated. */
  isExhausted(): boolean;
  result(): Standing<Of, Aim>;
  /** Give it to `createEvolution` as `from` to continue from here. */
  snapshot(): Snapshot;
}

const aSnapshot = () =>
  rule(
    "a snapshot",
    v.object({
      identity: v.object({}),
      state: v.object({ cache: v.object({ recent: v.object({ buckets: v.instance(Int32Array) }) }) }),
    }),
  );

/**
 * The engine of `evolve` with no loop around it, for when evaluation happens elsewhere or at your own pace.
 * @example
 * const evolution = createEvolution({ space: { x: real(-1, 1) }, direction: "minimize" });
 * for (let round = 0; round < 20; round++) evolution.tell(evolution.ask().map(({ x }) => x * x));
 * evolution.result().best;
 */
export function createEvolution<Of extends Space, const Aim extends Goal = "maximize">(
  options: EvolutionOptions<Of, Aim> & { readonly from?: Snapshot },
): Evolution<Of, Aim> {
  checkOptions("createEvolution", { ...evolutionRules(), from: aSnapshot() }, options);
  const search = new Search(options);
  const { engine } = search;
  if (options.from) search.restore(structuredClone(options.from), "the snapshot");
  const { state } = search;
  return {
    ask: () => engine.ask(state).map((genome) => decodeGenome(search.layout, genome) as Genes<Of>),
    tell(fitnesses) {
      const count = state.brood?.asked.length;
      if (count !== undefined && fitnesses?.length !== count) {
        throw new InputError(`ask gave ${count} individuals, so tell needs a list of ${count} fitnesses.`);
      }
      engine.tell(
        state,
        Array.from(fitnesses, (value) => search.readFitness(value)),
      );
    },
    isExhausted: () => engine.isExhausted(state),
    result: () => search.standing() as Standing<Of, Aim>,
    snapshot: () => structuredClone({ identity: search.identity(), state }),
  };
}
