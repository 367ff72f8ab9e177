import type { Evaluator } from "./evaluator.js";

/** All that decides a run's results, such as its data's hash and its options. Budgets and workers are left out. */
export type Identity = Readonly<Record<string, unknown>>;

/**
 * Lets a deterministic run resume by replay: the run starts again, and jobs that it finished before are answered
 * from the record. Jobs are told apart by their JSON. A result's `parts` field is not recorded.
 */
export interface Journal {
  /** An evaluator that answers known jobs at once and records the others. `scope` sets its jobs apart. */
  wrap<Job, Result>(evaluator: Evaluator<Job, Result>, scope: string): Evaluator<Job, Result>;
  /** Writes what is still unwritten. */
  close(): void;
}

/** Refuses to resume a run whose identity differs, naming what differs. */
export type OpenJournal = (identity: Identity) => Promise<Journal>;
