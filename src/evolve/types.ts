import type { Genes, Space } from "../space/genes.js";
import type { Algorithm } from "./algorithms/algorithm.js";
import type { Evaluator, Placement } from "./evaluator.js";
import type { Direction } from "./individual.js";
import type { LogbookEntry } from "./logbook.js";

/** One direction, or one for each of several objectives. */
export type Goal = Direction | readonly Direction[];

/** A number for one objective, and a list for several. */
export type FitnessOf<Aim extends Goal> = Aim extends Direction ? number : readonly number[];

/** An evaluated individual. */
export interface Solution<Of extends Space = Space, Aim extends Goal = Direction> {
  readonly genes: Genes<Of>;
  readonly fitness: FitnessOf<Aim>;
}

/** What is searched, and how. */
export interface EvolutionOptions<Of extends Space = Space, Aim extends Goal = Goal> {
  readonly space: Of;
  /** By default "maximize". */
  readonly direction?: Aim;
  /** By default `geneticAlgorithm()`, or `nsga2()` for several objectives. */
  readonly algorithm?: Algorithm;
  /** Each algorithm has its own default. */
  readonly population?: number;
  /** Individuals to start from. Random ones fill the rest of the first generation. */
  readonly initial?: readonly NoInfer<Partial<Genes<Of>>>[];
  /** Set it if the same genes may score differently: nothing is cached, and survivors are scored again. */
  readonly noisy?: boolean;
  /** Whether genes that were scored before are answered from memory, by default true. */
  readonly cache?: boolean;
  /** How many of the best distinct individuals to keep, by default 10. */
  readonly hallOfFame?: number;
  /** By default 0. The same seed gives the same run. */
  readonly seed?: number;
}

/** When to stop: the first limit that is reached ends the run. */
export interface Limits {
  /**
   * Generations after the first. By default 100; 10,000 with `target` or `stagnation`; and no limit with
   * `evaluations` or `seconds`.
   */
  readonly generations?: number;
  readonly evaluations?: number;
  readonly seconds?: number;
  /** A fitness that is good enough. */
  readonly target?: number;
  /** Generations in a row with no new best. */
  readonly stagnation?: number;
  /** Ends the run with the best so far. */
  readonly signal?: AbortSignal;
}

type Eventually<Value> = Value | PromiseLike<Value>;

/** A function of one individual's genes, of a whole generation's, or in a module that workers import. */
export type FitnessSource<Input, Value> =
  | ((genes: Input, context: { readonly signal: AbortSignal }) => Eventually<Value>)
  | { batch(generation: Input[], context: { readonly signal: AbortSignal }): Eventually<ArrayLike<Value>> }
  | { readonly module: string | URL; readonly export?: string }
  | { readonly evaluator: Evaluator<[Input], Value> };

export interface EvolveOptions<Of extends Space = Space, Aim extends Goal = Goal>
  extends EvolutionOptions<Of, Aim>,
    Limits,
    Placement {
  /** A call that throws or gives NaN marks its individual as failed. */
  readonly fitness: NoInfer<FitnessSource<Genes<Of>, FitnessOf<Aim>>>;
  /** How many calls of an async fitness may be waiting at once, by default 1. */
  readonly concurrency?: number;
  /** The seconds that one call of a module's fitness may take before its worker is replaced. */
  readonly fitnessTimeout?: number;
  /** A folder in which the run saves itself as it goes. */
  readonly checkpoint?: string;
  /** Continues from the checkpoint, if it holds a run. */
  readonly resume?: boolean;
  /** Called after each generation. The run waits for a promise. */
  onGeneration?(progress: NoInfer<LogbookEntry<FitnessOf<Aim>> & { best: Solution<Of, Aim> }>): unknown;
}

/** Where a search stands. */
export interface Standing<Of extends Space = Space, Aim extends Goal = Direction> {
  /** With several objectives, the best on the first; with a noisy fitness, the best of the last generation. */
  readonly best: Solution<Of, Aim>;
  readonly hallOfFame: Solution<Of, Aim>[];
  /** The last population, without its failures. */
  readonly population: Solution<Of, Aim>[];
  /** Those of the last population that no other beats on every objective. */
  readonly paretoFront: Solution<Of, Aim>[];
  readonly logbook: LogbookEntry<FitnessOf<Aim>>[];
  readonly evaluations: number;
  /** How many of the evaluations threw or gave NaN. */
  readonly failures: number;
}

/** "exhausted": every genome has been evaluated. "converged": breeding has long made nothing new. */
export type StopReason = keyof Limits | "exhausted" | "converged";

export interface EvolveResult<Of extends Space = Space, Aim extends Goal = Direction>
  extends Standing<Of, Aim> {
  readonly stoppedBy: StopReason;
}
