import type { Checkpoint } from "./checkpoint.js";
import type { OpenEvaluator } from "./evaluator.js";

/** What `evolve` needs from the place where it runs. */
export interface Platform {
  readonly openEvaluator: OpenEvaluator;
  /** The absolute URL of a module that a user named. */
  resolveModule(module: string | URL): string;
  /** Absent where there is no file system. */
  openCheckpoint?<State>(folder: string): Promise<Checkpoint<State>>;
}
