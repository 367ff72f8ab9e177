import { isInputError } from "../core/errors.js";
import type { EvaluateOptions, Evaluator, Outcome, Task } from "../evolve/evaluator.js";
import { Backlog, type Batch } from "./backlog.js";
import { type FromThread, type ToThread, unpackError } from "./protocol.js";
import { withSharedArrays } from "./typed-arrays.js";

export interface Thread {
  post(message: ToThread): void;
  terminate(): unknown;
}

/** A platform's worker threads. */
export interface Threads {
  readonly canShareMemory: boolean;
  spawn(onMessage: (message: FromThread) => void, onDeath: (error: Error) => void): Thread;
}

interface Seat {
  readonly thread: Thread;
  readonly stop?: Int32Array;
  ready: boolean;
  batch?: Batch;
  /** Counted in the watchdog's ticks, not read from a clock, so that a machine's sleep does not look like a hang. */
  silentTicks: number;
}

const tickSeconds = 0.25;
/** Our own fits give signs of life many times a second; a user's fitness gives none until it returns. */
const defaultTimeouts = { tune: 120, fitness: 3600 };
/** A thread that was told to drop its batch and has not done so by then is replaced. */
const secondsToStop = 1;

/** Runs a task's jobs on worker threads, one batch on each at a time, and replaces threads that crash or hang. */
export class Pool implements Evaluator<unknown, unknown> {
  readonly #task: Task;
  readonly #size: number;
  readonly #threads: Threads;
  readonly #onNotice?: (message: string) => void;
  readonly #seats = new Set<Seat>();
  readonly #backlog = new Backlog({ shortest: 0.5, longest: 25 }, () => this.#dispatch());
  readonly #watchdog = setInterval(() => this.#tick(), tickSeconds * 1000);
  #failedStarts = 0;

  constructor(task: Task, size: number, threads: Threads, onNotice?: (message: string) => void) {
    this.#size = size;
    this.#threads = threads;
    this.#onNotice = onNotice;
    // The threads boot while the data is copied.
    const seats = Array.from({ length: size }, () => this.#seat());
    this.#task = threads.canShareMemory ? withSharedArrays(task) : task;
    for (const seat of seats) this.#brief(seat);
  }

  evaluate(jobs: readonly unknown[], options: EvaluateOptions<unknown> = {}): Promise<Outcome<unknown>[]> {
    return this.#backlog.add(jobs, options, this.#size);
  }

  async close(error?: Error): Promise<void> {
    clearInterval(this.#watchdog);
    for (const { thread } of this.#seats) thread.terminate();
    this.#seats.clear();
    this.#backlog.close(error);
  }

  #seat(): Seat {
    const seat: Seat = {
      thread: this.#threads.spawn(
        (message) => this.#hear(seat, message),
        (error) => this.#lose(seat, error),
      ),
      stop: this.#threads.canShareMemory ? new Int32Array(new SharedArrayBuffer(4)) : undefined,
      ready: false,
      silentTicks: 0,
    };
    this.#seats.add(seat);
    return seat;
  }

  #brief({ thread, stop }: Seat): void {
    thread.post({ task: this.#task, stop });
  }

  #replace(seat: Seat): void {
    this.#seats.delete(seat);
    seat.thread.terminate();
    this.#brief(this.#seat());
  }

  #dispatch(): void {
    for (const seat of this.#seats) {
      if (seat.batch?.call.ended) this.#cut(seat);
      if (!seat.ready || seat.batch) continue;
      seat.batch = this.#backlog.take(this.#size);
      if (seat.batch) this.#send(seat, seat.batch);
    }
  }

  #send(seat: Seat, { jobs, call }: Batch): void {
    if (seat.stop) Atomics.store(seat.stop, 0, 0);
    seat.silentTicks = 0;
    try {
      seat.thread.post({ jobs });
    } catch (error) {
      seat.batch = undefined;
      call.end(error);
    }
  }

  /** The flag spares what the thread has prepared. Without shared memory, only ending the thread stops a fit. */
  #cut(seat: Seat): void {
    if (seat.stop) Atomics.store(seat.stop, 0, 1);
    else if (seat.batch?.indices.length) this.#replace(seat);
  }

  #hear(seat: Seat, message: FromThread): void {
    if (!this.#seats.has(seat)) return;
    seat.silentTicks = 0;
    if ("fatal" in message) this.#lose(seat, unpackError(message.fatal));
    else if ("ready" in message) {
      seat.ready = true;
      this.#failedStarts = 0;
      this.#dispatch();
    } else {
      this.#backlog.receive(seat.batch as Batch, message, () => {
        seat.batch = undefined;
        this.#dispatch();
      });
    }
  }

  #lose(seat: Seat, cause: Error): void {
    if (!this.#seats.has(seat)) return;
    if (!seat.ready && (isInputError(cause) || ++this.#failedStarts > this.#size)) {
      this.close(cause);
      return;
    }
    this.#replace(seat);
    this.#onNotice?.(`A worker thread was replaced: ${cause.message}`);
    const error = new Error(`The candidate brought down its worker twice: ${cause.message}`, { cause });
    if (seat.batch) this.#backlog.lose(seat.batch, error);
    this.#dispatch();
  }

  #tick(): void {
    const { kind, timeout = defaultTimeouts[kind] } = this.#task;
    for (const seat of [...this.#seats]) {
      if (seat.ready && !seat.batch) continue;
      const seconds = seat.silentTicks++ * tickSeconds;
      const limit = seat.ready ? timeout : Math.max(timeout, defaultTimeouts.tune);
      if (seat.batch?.call.ended && seconds >= secondsToStop) this.#replace(seat);
      else if (seconds >= limit) this.#lose(seat, new Error(`It gave no sign of life for ${limit} s.`));
    }
  }
}
