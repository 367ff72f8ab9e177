/** What became of one job. A job is "cut" when the signal ended the call before the job finished. */
export type Outcome<Result> =
  | { readonly status: "complete"; readonly result: Result }
  | { readonly status: "failed"; readonly error: Error }
  | { readonly status: "cut" };

export interface EvaluateOptions<Result> {
  /** Ends the call promptly: it resolves, with every unfinished job marked "cut". */
  readonly signal?: AbortSignal;
  /** Each job's expected run time in nanoseconds, roughly. It guides batching and never changes a result. */
  readonly costs?: readonly number[];
  /** Called as each job completes or fails, in any order. */
  onOutcome?(index: number, outcome: Outcome<Result>): void;
}

/** Runs jobs somewhere: on this thread, on a pool of threads, or on a queue. Jobs and results are plain data. */
export interface Evaluator<Job, Result> {
  /** Resolves to one outcome for each job, in the jobs' order. Calls may overlap; earlier calls go first. */
  evaluate(jobs: readonly Job[], options?: EvaluateOptions<Result>): Promise<Outcome<Result>[]>;
  close(): Promise<void>;
}

/** What each worker is told once, before any job. `kind` picks the code that runs the jobs; `data` is plain data. */
export interface Task<Data = unknown> {
  readonly kind: "tune" | "fitness";
  readonly data: Data;
  /** The memory that one worker will need for it, where that is known. */
  readonly bytesPerWorker?: number;
}

/** The worker's side of a task. A long job calls `keepAlive` now and then, which throws if it should stop. */
export type Runner<Job, Result> = (job: Job, keepAlive: () => void) => Result | Promise<Result>;

export type OpenEvaluator = <Job, Result>(task: Task) => Promise<Evaluator<Job, Result>>;
