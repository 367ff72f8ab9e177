import { InputError, show } from "../core/errors.js";
import type { Genes } from "../space/genes.js";
import { decodeGenome, type Genome } from "../space/genome.js";
import type { Evaluator, Outcome } from "./evaluator.js";
import type { Platform } from "./platform.js";
import type { Search } from "./search.js";
import type { EvolveOptions } from "./types.js";
import type { Watch } from "./watch.js";

/** Takes each genome's outcome as it comes in. */
export interface Tally {
  complete(index: number, value: unknown): void;
  fail(index: number, error: unknown): void;
}

/** One way to call a fitness. Genomes that are unfinished when the run stops are left out of the tally. */
export interface Scorer {
  /** Returns a promise unless it has finished already. */
  score(genomes: readonly Genome[], tally: Tally): Promise<unknown> | undefined;
  close?(): Promise<void>;
}

type Call<Input> = (input: Input, context: { signal: AbortSignal }) => unknown;

const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  typeof value === "object" && value !== null && "then" in value;

/** A generation's genomes, and the next that needs a call. */
interface Queue {
  readonly genomes: readonly Genome[];
  readonly tally: Tally;
  next: number;
}

class FunctionScorer implements Scorer {
  readonly #fitness: Call<Genes>;
  readonly #concurrency: number;
  readonly #search: Search;
  readonly #watch: Watch;
  readonly #context: { signal: AbortSignal };

  constructor(fitness: Call<Genes>, concurrency: number, search: Search, watch: Watch) {
    this.#fitness = fitness;
    this.#concurrency = concurrency;
    this.#search = search;
    this.#watch = watch;
    this.#context = { signal: watch.signal };
  }

  score(genomes: readonly Genome[], tally: Tally): Promise<unknown> | undefined {
    const queue = { genomes, tally, next: 0 };
    const first = this.#callUntilWait(queue);
    if (!first) return undefined;
    const others = Math.min(this.#concurrency - 1, genomes.length - queue.next);
    const lanes = [this.#lane(queue, first), ...Array.from({ length: others }, () => this.#lane(queue))];
    return this.#watch.whileRunning(Promise.all(lanes));
  }

  async #lane(queue: Queue, first?: PromiseLike<unknown>): Promise<void> {
    for (let wait = first ?? this.#callUntilWait(queue); wait; wait = this.#callUntilWait(queue)) await wait;
  }

  /** Calls on for as long as nothing needs waiting for: engines optimise a plain loop sooner than an async one. */
  #callUntilWait(queue: Queue): PromiseLike<unknown> | undefined {
    const { genomes, tally } = queue;
    const watch = this.#watch;
    while (queue.next < genomes.length) {
      if (watch.isTurnDue()) return watch.giveTurn();
      if (watch.reason) break;
      const index = queue.next++;
      const genes = this.#search.decode(genomes[index]);
      let value: unknown;
      try {
        // `call` keeps V8 from inlining the fitness here, where its loops lose their registers and run 4 times slower.
        value = this.#fitness.call(undefined, genes, this.#context);
      } catch (error) {
        tally.fail(index, error);
        continue;
      }
      if (isThenable(value)) return this.#settle(index, value, tally);
      tally.complete(index, value);
    }
    return undefined;
  }

  #settle(index: number, pending: PromiseLike<unknown>, tally: Tally): PromiseLike<unknown> {
    return pending.then(
      (value) => this.#watch.reason || tally.complete(index, value),
      (error) => this.#watch.reason || tally.fail(index, error),
    );
  }
}

function batchScorer(batch: Call<Genes[]>, search: Search, watch: Watch): Scorer {
  async function score(genomes: readonly Genome[], tally: Tally) {
    const generation = genomes.map((genome) => search.decode(genome));
    const values = (await batch(generation, { signal: watch.signal })) as ArrayLike<unknown>;
    if (watch.reason) return;
    if (values?.length !== genomes.length) {
      throw new InputError(
        `batch must return a list of ${genomes.length} fitnesses, but returned ${show(values)}.`,
      );
    }
    for (let index = 0; index < genomes.length; index++) tally.complete(index, values[index]);
  }
  return { score: (genomes, tally) => watch.whileRunning(score(genomes, tally)) };
}

function evaluatorScorer(evaluator: Evaluator<[Genes], unknown>, search: Search, watch: Watch): Scorer {
  return {
    async score(genomes, tally) {
      const recorded = new Set<number>();
      const record = (index: number, outcome: Outcome<unknown>) => {
        if (outcome.status === "cut" || recorded.has(index)) return;
        if (outcome.status === "complete") tally.complete(index, outcome.result);
        else tally.fail(index, outcome.error);
        recorded.add(index);
      };
      const jobs = genomes.map((genome): [Genes] => [decodeGenome(search.layout, genome)]);
      const { signal, deadline } = watch;
      const outcomes = await evaluator.evaluate(jobs, { signal, deadline, onOutcome: record });
      for (const [index, outcome] of outcomes.entries()) record(index, outcome);
    },
  };
}

export async function openScorer(
  options: EvolveOptions,
  platform: Platform,
  search: Search,
  watch: Watch,
): Promise<Scorer> {
  const { fitness, concurrency = 1, workers, queue, onNotice, fitnessTimeout } = options;
  if (typeof fitness === "function") return new FunctionScorer(fitness, concurrency, search, watch);
  if ("batch" in fitness) return batchScorer(fitness.batch, search, watch);
  if ("evaluator" in fitness) return evaluatorScorer(fitness.evaluator, search, watch);
  const data = { module: platform.resolveModule(fitness.module), export: fitness.export ?? "default" };
  const task = { kind: "fitness", data, timeout: fitnessTimeout } as const;
  const evaluator = await platform.openEvaluator<[Genes], unknown>(task, { workers, queue, onNotice });
  return { ...evaluatorScorer(evaluator, search, watch), close: () => evaluator.close() };
}
