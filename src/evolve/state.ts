import type { RandomState } from "../core/random.js";
import { type Genome, toGenome } from "../space/genome.js";
import type { FitnessCache } from "./cache.js";
import type { Fitness, Individual } from "./individual.js";
import type { LogbookEntry } from "./logbook.js";

/** A generation between `ask` and `tell`. */
export interface Brood {
  /** Each child as an individual if its fitness is known, or else as its position among the asked genomes. */
  readonly children: readonly (Individual | number)[];
  readonly asked: readonly Genome[];
  /** How many of the first children are really parents that are being scored again. */
  readonly rescored: number;
}

/** All that a run has learnt, as plain data (with typed arrays): a copy of it continues the same way. */
export interface EngineState {
  random: RandomState;
  /** Starting individuals that have not been asked for yet. */
  waiting: Genome[];
  /** How many starting and random individuals have been asked for. */
  founded: number;
  population: Individual[];
  /** The best distinct individuals so far, best first; with a noisy fitness, those of the last generation. */
  hallOfFame: Individual[];
  logbook: LogbookEntry<Fitness>[];
  evaluations: number;
  failures: number;
  /** Generations in a row with no new best, and with nothing to evaluate. */
  stagnant: number;
  barren: number;
  bestScore: number;
  cache: FitnessCache;
  brood?: Brood;
  memory?: unknown;
}

/**
 * Rebuilds the lists of numbers in a state that was read back. They come with each number boxed, and so would every
 * genome that is copied from them, which slows the rest of the run.
 */
export function unboxNumbers(holder: object): void {
  for (const [name, part] of Object.entries(holder)) {
    if (typeof part !== "object" || part === null || ArrayBuffer.isView(part)) continue;
    if (Array.isArray(part) && part.length > 0 && part.every((item) => typeof item === "number")) {
      Object.assign(holder, { [name]: toGenome(part) });
    } else unboxNumbers(part);
  }
}
