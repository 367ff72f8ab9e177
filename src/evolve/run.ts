import { InputError } from "../core/errors.js";
import { type Fitness, isFailure } from "./individual.js";
import { reachedLimit } from "./limits.js";
import type { Results, Saver } from "./saver.js";
import type { Scorer } from "./scorers.js";
import type { Search } from "./search.js";
import type { EvolveOptions, StopReason } from "./types.js";
import type { Watch } from "./watch.js";

/** The loop of `evolve`: ask, score, tell. */
export class Run {
  /** The current generation's results. If the run stops within a generation, they are saved but not told. */
  results: Results = [];
  saver?: Saver;
  readonly #search: Search;
  readonly #options: EvolveOptions;
  readonly #watch: Watch;
  #unfinished = 0;
  #firstError?: { readonly position: number; readonly error: unknown };

  constructor(search: Search, options: EvolveOptions, watch: Watch) {
    this.#search = search;
    this.#options = options;
    this.#watch = watch;
  }

  async untilStopped(scorer: Scorer): Promise<StopReason> {
    const [search, watch] = [this.#search, this.#watch];
    for (;;) {
      if (watch.isTurnDue()) await watch.giveTurn();
      const reason = reachedLimit(search, this.#options) ?? watch.reason;
      if (reason) return reason;
      const { positions, isOverBudget } = this.#unscored();
      this.#unfinished = positions.length;
      if (positions.length > 0) await this.#score(scorer, positions);
      if (isOverBudget && !watch.reason) return "evaluations";
      if (isOverBudget || this.#unfinished > 0) {
        return watch.reason ?? "seconds";
      }
      const progress = this.#tell();
      if (progress) await progress;
    }
  }

  /** Counts in what a generation that was cut short has found. */
  async finish(): Promise<void> {
    this.saver = undefined;
    if (this.results.some((result) => result !== undefined)) await this.#tell();
    if (this.#search.state.hallOfFame.length > 0) return;
    this.#options.signal?.throwIfAborted();
    throw new InputError(`No evaluation finished within ${this.#options.seconds} seconds. Allow more time.`);
  }

  #unscored() {
    const { engine, state } = this.#search;
    const { length } = engine.ask(state);
    const affordable = Math.min(length, (this.#options.evaluations ?? Infinity) - state.evaluations);
    const positions: number[] = [];
    if (this.results.length === 0) this.results = new Array(length).fill(undefined);
    for (let position = 0; position < affordable; position++) {
      if (this.results[position] === undefined) positions.push(position);
    }
    return { positions, isOverBudget: affordable < length };
  }

  #score(scorer: Scorer, positions: readonly number[]): Promise<unknown> {
    const search = this.#search;
    const asked = search.engine.ask(search.state);
    const record = (index: number, fitness: Fitness) => {
      this.results[positions[index]] = fitness;
      this.#unfinished--;
      this.saver?.changed(this.results);
    };
    return scorer.score(
      positions.length === asked.length ? asked : positions.map((position) => asked[position]),
      {
        complete: (index, value) => record(index, search.readFitness(value)),
        fail: (index, error) => {
          const position = positions[index];
          if (position < (this.#firstError?.position ?? Infinity)) this.#firstError = { position, error };
          record(index, Number.NaN);
        },
      },
    );
  }

  /** Returns what the callback does, so that a promise can be waited for. */
  #tell(): unknown {
    const search = this.#search;
    const { state } = search;
    const { results } = this;
    this.results = [];
    this.saver?.changed(this.results);
    if (state.logbook.length === 0 && results.every((result) => result === undefined || isFailure(result))) {
      throw this.#firstError?.error ?? new InputError("The fitness is NaN for the whole first generation.");
    }
    search.engine.tell(state, results);
    const entry = state.logbook[state.logbook.length - 1];
    return this.#options.onGeneration?.({ ...entry, best: search.solution(state.hallOfFame[0]) });
  }
}
