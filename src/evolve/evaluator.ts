/** What became of one job. A job is "cut" when the signal ended the call before the job finished. */
export type Outcome<Result> =
  | { readonly status: "complete"; readonly result: Result }
  | { readonly status: "failed"; readonly error: Error }
  | { readonly status: "cut" };

export interface EvaluateOptions<Result> {
  /** Ends the call promptly: it resolves, with every unfinished job marked "cut". */
  readonly signal?: AbortSignal;
  /** Ends the call as the signal does, at this reading of `performance.now()`, also in a job on this thread. */
  readonly deadline?: number;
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
  /** The seconds that a job may go without a sign of life before its worker counts as hung. */
  readonly timeout?: number;
}

/**
 * The worker's side of a task. A long job calls `keepAlive` now and then, which throws if it should stop.
 * A result's typed arrays may be moved to another thread, so the runner must not keep them.
 */
export type Runner<Job, Result> = (job: Job, keepAlive: () => void) => Result | Promise<Result>;

/** Where a task's jobs run. */
export interface Placement {
  /** Threads to use; 0 is the calling thread. By default, one for each processor, as far as memory allows. */
  readonly workers?: number;
  /** The URL of a Redis server whose queue workers run the jobs instead. */
  readonly queue?: string;
  /** Told of trouble that the run gets past, such as a worker that had to be replaced. */
  onNotice?(message: string): void;
}

export type OpenEvaluator = <Job, Result>(
  task: Task,
  placement?: Placement,
) => Promise<Evaluator<Job, Result>>;
