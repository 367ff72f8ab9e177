import type { EvaluateOptions, Evaluator, Outcome } from "../evolve/evaluator.js";
import type { Journal } from "../evolve/journal.js";
import { type PackedOutcome, packOutcome, unpackOutcome } from "./protocol.js";

/** Where a journal keeps finished jobs. */
export interface JournalStore {
  /** The outcome of each key that has one. */
  find(keys: readonly string[]): (PackedOutcome | undefined)[];
  record(key: string, outcome: PackedOutcome): void;
  close(): void;
}

/** Fitted models can be megabytes each, and the few that a run keeps are cheap to fit again. */
function withoutParts(packed: PackedOutcome): PackedOutcome {
  const result = "result" in packed ? packed.result : undefined;
  if (typeof result !== "object" || result === null || !("parts" in result)) return packed;
  const { parts: _, ...rest } = result;
  return { result: rest };
}

function journalled<Job, Result>(inner: Evaluator<Job, Result>, store: JournalStore, scope: string) {
  async function evaluate(jobs: readonly Job[], options: EvaluateOptions<Result> = {}) {
    const { costs, onOutcome } = options;
    const keys = jobs.map((job) => `${scope} ${JSON.stringify(job)}`);
    const outcomes = new Array<Outcome<Result>>(jobs.length);
    const missing: number[] = [];
    for (const [index, packed] of store.find(keys).entries()) {
      if (packed) {
        outcomes[index] = unpackOutcome(packed) as Outcome<Result>;
        onOutcome?.(index, outcomes[index]);
      } else missing.push(index);
    }
    const fresh = await inner.evaluate(
      missing.map((index) => jobs[index]),
      {
        ...options,
        costs: costs && missing.map((index) => costs[index]),
        onOutcome(at, outcome) {
          if (outcome.status !== "cut") store.record(keys[missing[at]], withoutParts(packOutcome(outcome)));
          onOutcome?.(missing[at], outcome);
        },
      },
    );
    for (const [at, index] of missing.entries()) outcomes[index] = fresh[at];
    return outcomes;
  }
  return { evaluate, close: () => inner.close() };
}

export function createJournal(store: JournalStore): Journal {
  return { wrap: (evaluator, scope) => journalled(evaluator, store, scope), close: () => store.close() };
}
