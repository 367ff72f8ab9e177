import type { Random } from "../../core/random.js";
import type { Genome } from "../../space/genome.js";
import type { Slot } from "../../space/slot.js";
import type { Direction, Individual } from "../individual.js";

/** A new genome, or an individual that enters the next generation unchanged. */
export type Child = Genome | Individual;

export const isUnchanged = (child: Child): child is Individual => !Array.isArray(child);
export const genomeOf = (child: Child): Genome => (isUnchanged(child) ? child.genome : child);

/** What an algorithm sees of a run. */
export interface Situation<Memory = unknown> {
  readonly slots: readonly Slot[];
  readonly directions: readonly Direction[];
  /** The size that the population should have. */
  readonly size: number;
  readonly population: readonly Individual[];
  /** Plain data that the algorithm keeps between generations. */
  readonly state: { memory?: Memory };
}

/** What it has to breed with. */
export interface Context<Memory = unknown> extends Situation<Memory> {
  readonly random: Random;
  /** Whether the last generation found nothing new in a space small enough to search whole. */
  readonly isStuck: boolean;
  /** Whether a genome has been neither evaluated nor claimed. If so, it is now claimed for this generation. */
  claim(genome: Genome): boolean;
  /** A random genome, claimed, unless no new one can be found. */
  drawUnseen(): Genome | undefined;
}

/** A way to get from one generation to the next. The engine makes the first one. */
export interface Algorithm<Memory = unknown> {
  readonly name: string;
  /** What a resumed run must agree on. */
  readonly settings: Readonly<Record<string, unknown>>;
  /** Whether parents compete with their children, and so need scoring again when the fitness is noisy. */
  readonly keepsParents: boolean;
  readonly takesSeveralObjectives?: boolean;
  /** The population's size: the one asked for if it can work with that, or else its default. */
  populationSize(given: number | undefined, genomeLength: number): number;
  breed(context: Context<Memory>, count?: number): Child[];
  /** The next population. For the first generation, the present one is empty. */
  survive(situation: Situation<Memory>, children: Individual[]): Individual[];
}
