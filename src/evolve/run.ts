import { InputError } from "../core/errors.js";
import type { Genome } from "../space/genome.js";
import { isFailure } from "./individual.js";
import { reachedLimit } from "./limits.js";
import type { Results, Saver } from "./saver.js";
import type { Scorer, Tally } from "./scorers.js";
import type { Search } from "./search.js";
import type { EvolveOptions, StopReason } from "./types.js";
import type { Watch } from "./watch.js";

/** The loop of `evolve`: ask, score, tell. */
export class Run implements Tally {
  /** The current generation's results. If the run stops within a generation, they are saved but not told. */
  results: Results = [];
  saver?: Saver;
  readonly #search: Search;
  readonly #options: EvolveOptions;
  readonly #watch: Watch;
  /** Where each genome that is being scored stands among the asked ones. */
  readonly #positions: number[] = [];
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
      const asked = search.engine.ask(search.state);
      const affordable = (this.#options.evaluations ?? Infinity) - search.state.evaluations;
      const isOverBudget = affordable < asked.length;
      const genomes = this.#unscored(asked, isOverBudget ? affordable : asked.length);
      const scoring = genomes.length > 0 && scorer.score(genomes, this);
      if (scoring) await scoring;
      if (isOverBudget && !watch.reason) return "evaluations";
      if (isOverBudget || this.#unfinished > 0) return watch.reason ?? "seconds";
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

  complete(index: number, value: unknown): void {
    this.results[this.#positions[index]] = this.#search.readFitness(value);
    this.#unfinished--;
    this.saver?.changed(this.results);
  }

  fail(index: number, error: unknown): void {
    const position = this.#positions[index];
    if (position < (this.#firstError?.position ?? Infinity)) this.#firstError = { position, error };
    this.complete(index, Number.NaN);
  }

  /** Those of the first `count` asked genomes that have no result yet: all of them, unless the run was resumed. */
  #unscored(asked: readonly Genome[], count: number): readonly Genome[] {
    if (this.results.length === 0) this.results = new Array(asked.length).fill(undefined);
    const positions = this.#positions;
    let found = 0;
    for (let position = 0; position < count; position++) {
      if (this.results[position] === undefined) positions[found++] = position;
    }
    this.#unfinished = found;
    return found === asked.length ? asked : positions.slice(0, found).map((position) => asked[position]);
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
