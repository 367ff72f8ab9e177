import type { EvaluateOptions, Evaluator, Outcome } from "../../evolve/evaluator.js";
import type { Identity, Journal } from "../../evolve/journal.js";
import { type PackedOutcome, packOutcome, unpackOutcome } from "../protocol.js";
import { type Entries, JournalFile } from "./journal-file.js";

/** The most finished work that a kill can lose. */
const flushMilliseconds = 100;

/** Fitted models can be megabytes each, and the few that a run keeps are cheap to fit again. */
function withoutParts(packed: PackedOutcome): PackedOutcome {
  const result = "result" in packed ? packed.result : undefined;
  if (typeof result !== "object" || result === null || !("parts" in result)) return packed;
  const { parts: _, ...rest } = result;
  return { result: rest };
}

class JournalledEvaluator<Job, Result> implements Evaluator<Job, Result> {
  readonly #inner: Evaluator<Job, Result>;
  readonly #file: JournalFile;
  #unwritten: Entries = new Map();
  #timer?: NodeJS.Timeout;
  /** A write that failed. Nothing more is appended behind it, and the run ends with it. */
  #failure?: unknown;

  constructor(inner: Evaluator<Job, Result>, file: JournalFile) {
    this.#inner = inner;
    this.#file = file;
  }

  async evaluate(jobs: readonly Job[], options: EvaluateOptions<Result> = {}): Promise<Outcome<Result>[]> {
    const { costs, onOutcome } = options;
    const keys = jobs.map((job) => JSON.stringify(job));
    const outcomes = this.#replay(keys);
    outcomes.forEach((outcome, index) => void onOutcome?.(index, outcome));
    const missing = Array.from(jobs.keys()).filter((index) => !outcomes[index]);
    const fresh = await this.#inner.evaluate(
      missing.map((index) => jobs[index]),
      {
        ...options,
        costs: costs && missing.map((index) => costs[index]),
        onOutcome: (at, outcome) => {
          if (outcome.status !== "cut") this.#record(keys[missing[at]], withoutParts(packOutcome(outcome)));
          onOutcome?.(missing[at], outcome);
        },
      },
    );
    for (const [at, index] of missing.entries()) outcomes[index] = fresh[at];
    return outcomes;
  }

  async close(): Promise<void> {
    await this.#inner.close();
    this.#flush();
    this.#file.close();
    if (this.#failure) throw this.#failure;
  }

  /** The recorded outcomes, with holes for the other jobs. */
  #replay(keys: readonly string[]): Outcome<Result>[] {
    const outcomes = new Array<Outcome<Result>>(keys.length);
    const places = keys.map((key) => this.#file.placeOf(key));
    for (const index of Array.from(keys.keys()).sort((first, second) => places[first] - places[second])) {
      const packed = this.#file.find(keys[index]);
      if (packed) outcomes[index] = unpackOutcome(packed) as Outcome<Result>;
    }
    return outcomes;
  }

  #record(key: string, outcome: PackedOutcome): void {
    if (this.#failure) throw this.#failure;
    this.#unwritten.set(key, outcome);
    this.#timer ??= setTimeout(() => this.#flush(), flushMilliseconds);
  }

  #flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    try {
      if (this.#unwritten.size > 0 && !this.#failure) this.#file.append(this.#unwritten);
    } catch (error) {
      this.#failure = error;
    }
    this.#unwritten = new Map();
  }
}

/** The journal in the file at `path`, and the number of finished jobs that it holds. */
export function openJournal(
  path: string,
  identity: Identity,
  resume: boolean,
): Journal & { readonly size: number } {
  const file = new JournalFile(path, identity, resume);
  return { size: file.size, wrap: (evaluator) => new JournalledEvaluator(evaluator, file) };
}
