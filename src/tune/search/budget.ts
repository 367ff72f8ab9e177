import type { Limits } from "../fitting/fitter.js";
import type { TuneOptions } from "../options.js";

export type StopReason = "trials" | "generations" | "time" | "work" | "stagnation" | "exhausted" | "signal";

/** What one core is expected to do in a millisecond, until the run has measured it. */
export const workPerMillisecond = 1e6;

/** The default budget ends early once this share of it has passed with no gain. */
const longestStall = 0.4;

/** On a table small enough for the default budget to pay for more, further candidates only fit the folds' luck. */
const mostTrials = 400;

/** Milliseconds: for finishing after a signal, and by which a better model may overrun a time limit. */
const [grace, leeway] = [700, 100];

/** Counts what a search has used, and says when it must stop. Only a time limit makes it look at the clock. */
export class Budget {
  /** The work that the search is planned for. */
  readonly work: number;
  trials = 0;
  generations = 0;
  spent = 0;
  /** Milliseconds to leave for what follows the search. */
  reserve = 0;
  readonly #options: Pick<TuneOptions, "trials" | "generations">;
  readonly #limits: Limits;
  readonly #start = performance.now();
  readonly #isDefault: boolean;
  #lastGain = 0;
  #graceEnd: number | undefined;

  constructor(options: Pick<TuneOptions, "trials" | "generations">, limits: Limits, work: number) {
    this.work = work;
    this.#options = options;
    this.#limits = limits;
    this.#isDefault = (options.trials ?? options.generations ?? limits.deadline) === undefined;
  }

  get limits(): Limits {
    const { signal, deadline } = this.#limits;
    return { signal, deadline: deadline && deadline - this.reserve };
  }

  /** For the few fits that turn finished candidates into a model: they get a moment more after a signal. */
  get graceLimits(): Limits {
    if (!this.#limits.signal?.aborted) return this.#limits;
    this.#graceEnd ??= performance.now() + grace;
    return { deadline: this.#graceEnd };
  }

  get trialsLeft(): number {
    return (this.#options.trials ?? (this.#isDefault ? mostTrials : Infinity)) - this.trials;
  }

  get workLeft(): number {
    if (this.#isDefault) return this.work - this.spent;
    const { deadline } = this.limits;
    return deadline === undefined ? Infinity : (deadline - performance.now()) * this.#speed(deadline);
  }

  /** How much is used, from 0 to 1. */
  get share(): number {
    const { generations = Infinity } = this.#options;
    const { deadline = Infinity } = this.limits;
    const ofTime = (performance.now() - this.#start) / Math.max(1, deadline - this.#start);
    const ofWork = this.#isDefault ? this.spent / this.work : 0;
    return Math.min(
      1,
      Math.max(
        this.trials / (this.trials + this.trialsLeft),
        this.generations / (generations + 1),
        ofTime,
        ofWork,
      ),
    );
  }

  get stopReason(): StopReason | undefined {
    if (this.#limits.signal?.aborted) return "signal";
    if (this.trialsLeft <= 0) return "trials";
    if (this.generations > (this.#options.generations ?? Infinity)) return "generations";
    if (this.workLeft <= 0) return this.#isDefault ? "work" : "time";
    return this.#isDefault && this.spent - this.#lastGain > longestStall * this.work
      ? "stagnation"
      : undefined;
  }

  /** Why the search ends when no candidate fits in what is left. */
  get shortage(): StopReason {
    return this.#isDefault ? "work" : "time";
  }

  /** Whether a model that takes so many milliseconds to finish can still be had, or is no slower than the last. */
  hasTimeFor(finishing: number): boolean {
    const { deadline = Infinity } = this.#limits;
    return finishing <= Math.max(this.reserve, deadline - performance.now()) + leeway;
  }

  noteGain(): void {
    this.#lastGain = this.spent;
  }

  /** Work in a millisecond, on all workers. The planned speed counts as a fifth of a second of evidence. */
  #speed(deadline: number): number {
    const planned = this.work / Math.max(1, deadline - this.#start);
    const elapsed = this.spent > 0 ? performance.now() - this.#start : 0;
    return (this.spent + 200 * planned) / (elapsed + 200);
  }
}
