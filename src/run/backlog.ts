import type { EvaluateOptions, Outcome } from "../evolve/evaluator.js";
import { Call } from "./call.js";
import { balancedOrder } from "./order.js";
import { type Report, unpackOutcome } from "./protocol.js";

/** Jobs of one call that travel together. Outcomes arrive in order, and `indices` keeps the jobs still without one. */
export interface Batch {
  readonly call: Call;
  readonly indices: number[];
  readonly jobs: unknown[];
}

/** How long a batch should run, in milliseconds: long enough to pay for its journey, short enough to balance. */
export interface BatchSpan {
  readonly shortest: number;
  readonly longest: number;
}

/** The jobs of all open calls, cut into batches on demand. Threads and the queue both draw from one of these. */
export class Backlog {
  readonly #calls = new Set<Call>();
  readonly #span: BatchSpan;
  readonly #onChange: () => void;
  /** Measured, for calls that give no costs. Until it is known, their jobs travel alone. */
  #millisecondsPerJob: number | undefined;
  #closed: { error?: Error } | undefined;

  /** `onChange` is told when a call begins or ends. */
  constructor(span: BatchSpan, onChange: () => void) {
    this.#span = span;
    this.#onChange = onChange;
  }

  get isEmpty(): boolean {
    return this.#calls.size === 0;
  }

  add(
    jobs: readonly unknown[],
    options: EvaluateOptions<unknown>,
    workers: number,
  ): Promise<Outcome<unknown>[]> {
    const call = new Call(jobs, options, () => {
      if (this.#calls.delete(call)) this.#onChange();
    });
    if (this.#closed || call.isOver || jobs.length === 0) {
      call.end(this.#closed?.error);
      return call.outcomes;
    }
    // Against a deadline, what the caller put first matters more than an even finish.
    const { costs, deadline = Infinity } = options;
    const balance = costs && workers > 1 && deadline === Infinity;
    call.offer(balance ? balancedOrder(costs, workers) : Array.from(jobs.keys()));
    this.#calls.add(call);
    this.#onChange();
    return call.outcomes;
  }

  /** Batches shrink as a call nears its end, so that the workers finish together. */
  take(workers: number): Batch | undefined {
    for (const call of this.#calls) {
      if (call.next === undefined) continue;
      const { shortest, longest } = this.#span;
      const unit = call.costs ? 1e-6 : (this.#millisecondsPerJob ?? Infinity);
      let room = Math.min(longest, Math.max(shortest, (call.waitingCost * unit) / (2 * workers)));
      const indices: number[] = [];
      for (let next: number | undefined = call.next; next !== undefined; next = call.next) {
        room -= call.suspects.has(next) ? Infinity : call.costOf(next) * unit;
        if (room < 0 && indices.length > 0) break;
        indices.push(call.takeNext());
      }
      return { call, indices, jobs: indices.map((index) => call.jobs[index]) };
    }
    return undefined;
  }

  /**
   * Takes in a worker's report. Jobs that a finished batch did not reach wait again. `refill` runs before the
   * caller hears of the outcomes, so that the worker does not stand idle meanwhile.
   */
  receive(batch: Batch, { outcomes, milliseconds }: Report, refill: () => void): void {
    const answered = batch.indices.splice(0, outcomes.length);
    if (milliseconds !== undefined) {
      const count = batch.jobs.length - batch.indices.length;
      const pace = milliseconds / count;
      if (count > 0) this.#millisecondsPerJob = (pace + (this.#millisecondsPerJob ?? pace)) / 2;
      batch.call.offer(batch.indices);
      refill();
    }
    for (let at = 0; at < answered.length; at++) batch.call.settle(answered[at], unpackOutcome(outcomes[at]));
  }

  /** The batch's worker is gone. Its jobs are tried again, each alone; one that was already being tried again fails. */
  lose({ call, indices }: Batch, error: Error): void {
    if (call.suspects.has(indices[0])) {
      call.settle(indices[0], { status: "failed", error });
      return;
    }
    for (const index of indices) call.suspects.add(index);
    call.offer(indices);
  }

  /** Ends all calls, now and from now on: cut, or rejected with `error`. */
  close(error?: Error): void {
    this.#closed ??= { error };
    const calls = [...this.#calls];
    this.#calls.clear();
    for (const call of calls) call.end(error);
  }
}
