import type { Evaluator } from "../../../evolve/evaluator.js";

type Opened = Evaluator<unknown, unknown> | undefined;

interface Entry {
  readonly opened: Promise<Opened>;
  users: number;
  lastUsed: number;
}

/** An idle task is dropped after the first time, or after the second if another task needs the memory. */
const keptMilliseconds = 60_000;
const contestedMilliseconds = 1000;

/** A queue worker's thread pools, one for each task, so that a table is fetched and prepared once. */
export class TaskCache {
  readonly #entries = new Map<string, Entry>();

  /** Runs `work` on the task's pool. Gives nothing if `open` does, and then asks it again the next time. */
  async use<Result>(
    hash: string,
    open: () => Promise<Opened>,
    work: (evaluator: Evaluator<unknown, unknown>) => Promise<Result>,
  ): Promise<Result | undefined> {
    if (!this.#entries.has(hash)) this.sweep(contestedMilliseconds);
    const entry = this.#entries.getOrInsertComputed(hash, () => ({ opened: open(), users: 0, lastUsed: 0 }));
    entry.users++;
    let isSound = false;
    try {
      const evaluator = await entry.opened;
      const result = evaluator && (await work(evaluator));
      isSound = evaluator !== undefined;
      return result;
    } finally {
      entry.users--;
      entry.lastUsed = performance.now();
      if (!isSound && this.#entries.get(hash) === entry) this.#drop(hash, entry);
    }
  }

  sweep(idleMilliseconds = keptMilliseconds): void {
    for (const [hash, entry] of this.#entries) {
      if (entry.users === 0 && performance.now() - entry.lastUsed > idleMilliseconds) this.#drop(hash, entry);
    }
  }

  close(): void {
    for (const [hash, entry] of this.#entries) this.#drop(hash, entry);
  }

  #drop(hash: string, { opened }: Entry): void {
    this.#entries.delete(hash);
    opened.then(
      (evaluator) => evaluator?.close(),
      () => {},
    );
  }
}
