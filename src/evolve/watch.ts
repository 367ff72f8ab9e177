import type { Limits, StopReason } from "./types.js";

/** Timers and signals get a turn this often, at a cost of about a millisecond. */
const turnMilliseconds = 100;

/** Keeps an eye on the clock and the signal, also while a synchronous fitness holds the thread. */
export class Watch {
  readonly deadline: number;
  /** Aborted when the time is up, when the caller's signal is, and at the end of the run. */
  readonly signal: AbortSignal;
  readonly #controller = new AbortController();
  readonly #timer?: ReturnType<typeof setTimeout>;
  readonly #isTimed: boolean;
  #nextTurn = performance.now() + turnMilliseconds;
  #lastReading = 0;
  #callsToSkip = 0;
  #reason?: StopReason;

  constructor({ seconds, signal }: Limits) {
    this.signal = this.#controller.signal;
    this.deadline = performance.now() + 1000 * (seconds ?? Infinity);
    this.#isTimed = seconds !== undefined;
    if (seconds !== undefined) this.#timer = setTimeout(() => this.#stop("seconds"), 1000 * seconds);
    if (signal?.aborted) this.#stop("signal");
    signal?.addEventListener("abort", () => this.#stop("signal"), { signal: this.signal });
  }

  get reason(): StopReason | undefined {
    return this.#reason;
  }

  /** Whether the event loop is owed a turn. Reading the clock costs as much as a cheap fitness, so it is rationed. */
  isTurnDue(): boolean {
    if (this.#callsToSkip-- > 0) return false;
    const now = performance.now();
    if (now >= this.deadline) this.#stop("seconds");
    this.#callsToSkip = !this.#isTimed && now - this.#lastReading < 0.1 ? 7 : 0;
    this.#lastReading = now;
    return now >= this.#nextTurn;
  }

  async giveTurn(): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve));
    this.#nextTurn = performance.now() + turnMilliseconds;
  }

  /** Waits for `work`, but no longer than the run lasts. */
  whileRunning(work: Promise<unknown>): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#reason) resolve(undefined);
      this.signal.addEventListener("abort", resolve);
      work.then(resolve, reject).finally(() => this.signal.removeEventListener("abort", resolve));
    });
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#stop("signal");
  }

  #stop(reason: StopReason): void {
    this.#reason ??= reason;
    this.#controller.abort();
  }
}
