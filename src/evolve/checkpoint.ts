/** Keeps the latest state of a run. States are plain data that may hold typed arrays and Maps. */
export interface Checkpoint<State> {
  load(): Promise<State | undefined>;
  /** Replaces the stored state whole, or not at all. It reads the state at once, since the run goes on. */
  save(state: State): Promise<void>;
  /** Lets another run use the same place. */
  close(): void;
}
