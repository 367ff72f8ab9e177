import type { EvaluateOptions, Outcome } from "../evolve/evaluator.js";

const longestTimer = 2 ** 31 - 1;

/** One call of `evaluate`: its jobs, those that still wait for a worker, and the outcomes so far. */
export class Call {
  readonly jobs: readonly unknown[];
  readonly costs: readonly number[] | undefined;
  readonly outcomes: Promise<Outcome<unknown>[]>;
  /** Jobs that were on a worker when it was lost. Each gets one more try, alone. */
  readonly suspects = new Set<number>();
  ended = false;
  // The options are copied to fields, since they come in many shapes and are read for every job.
  readonly #signal: AbortSignal | undefined;
  readonly #deadline: number;
  readonly #onOutcome: EvaluateOptions<unknown>["onOutcome"];
  /** The next job is the last. */
  readonly #waiting: number[] = [];
  #waitingCost = 0;
  readonly #settled: Outcome<unknown>[];
  #open: number;
  #finish: (error?: unknown) => void = () => {};

  constructor(jobs: readonly unknown[], options: EvaluateOptions<unknown>, onEnd: (call: Call) => void) {
    this.jobs = jobs;
    this.#settled = new Array(jobs.length).fill({ status: "cut" });
    this.#open = jobs.length;
    const { signal, deadline = Infinity, costs, onOutcome } = options;
    this.costs = costs;
    this.#signal = signal;
    this.#deadline = deadline;
    this.#onOutcome = onOutcome;
    const end = () => this.end();
    const delay = deadline - performance.now();
    const timer = delay < longestTimer ? setTimeout(end, Math.max(0, delay)) : undefined;
    signal?.addEventListener("abort", end);
    this.outcomes = new Promise((resolve, reject) => {
      this.#finish = (error) => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", end);
        if (error === undefined) resolve(this.#settled);
        else reject(error);
        onEnd(this);
      };
    });
  }

  /** True also when this thread has been too busy to see the deadline's timer fire. */
  get isOver(): boolean {
    if (this.ended || this.#signal?.aborted) return true;
    return this.#deadline < Infinity && performance.now() >= this.#deadline;
  }

  get next(): number | undefined {
    return this.#waiting.at(-1);
  }

  /** In the units of `costOf`. */
  get waitingCost(): number {
    return this.#waitingCost;
  }

  /** Nanoseconds if the caller gave costs, and otherwise 1. */
  costOf(index: number): number {
    return this.costs?.[index] ?? 1;
  }

  /** Puts jobs ahead of those that wait. */
  offer(indices: readonly number[]): void {
    for (let at = indices.length - 1; at >= 0; at--) {
      this.#waiting.push(indices[at]);
      this.#waitingCost += this.costOf(indices[at]);
    }
  }

  takeNext(): number {
    const index = this.#waiting.pop() as number;
    this.#waitingCost -= this.costOf(index);
    return index;
  }

  settle(index: number, outcome: Outcome<unknown>): void {
    if (this.ended) return;
    this.#settled[index] = outcome;
    try {
      this.#onOutcome?.(index, outcome);
    } catch (error) {
      this.end(error);
    }
    if (--this.#open === 0) this.end();
  }

  /** Resolves the call with its unfinished jobs cut, or rejects it with `error`. */
  end(error?: unknown): void {
    if (this.ended) return;
    this.ended = true;
    this.#finish(error);
  }
}
