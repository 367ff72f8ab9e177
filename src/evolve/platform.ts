import type { Checkpoint } from "./checkpoint.js";
import type { Evaluator, Task } from "./evaluator.js";

/** What `evolve` needs from the place where it runs. */
export interface Platform {
  /** Starts workers, or joins a queue, for a task whose data is `{ module, export }` and whose jobs are genes. */
  openEvaluator<Job, Result>(
    task: Task,
    where: { workers?: number; queue?: string },
  ): Promise<Evaluator<Job, Result>>;
  /** Takes a folder for one run, until `close`. */
  openCheckpoint<State>(
    folder: string,
    options: { resume: boolean },
  ): Promise<Checkpoint<State> & { close(): Promise<void> }>;
}
