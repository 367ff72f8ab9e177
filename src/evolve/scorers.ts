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
  score(genomes: readonly Genome[], tally: Tally): Promise<unknown>;
  close?(): Promise<void>;
}

type Call<Input> = (input: Input, context: { signal: AbortSignal }) => unknown;

const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  typeof value === "object" && value !== null && "then" in value;

function functionScorer(fitness: Call<Genes>, concurrency: number, search: Search, watch: Watch): Scorer {
  const context = { signal: watch.signal };

  /** Calls on for as long as nothing needs waiting for: engines optimise a plain loop sooner than an async one. */
  function callUntilWait(genomes: readonly Genome[], cursor: { next: number }, tally: Tally) {
    while (cursor.next < genomes.length) {
      if (watch.isTurnDue()) return watch.giveTurn();
      if (watch.reason) break;
      const index = cursor.next++;
      let value: unknown;
      try {
        value = fitness(search.decode(genomes[index]), context);
      } catch (error) {
        tally.fail(index, error);
        continue;
      }
      if (isThenable(value)) return settle(index, value, tally);
      tally.complete(index, value);
    }
    return undefined;
  }

  function settle(index: number, pending: PromiseLike<unknown>, tally: Tally) {
    return pending.then(
      (value) => watch.reason || tally.complete(index, value),
      (error) => watch.reason || tally.fail(index, error),
    );
  }

  return {
    async score(genomes, tally) {
      const cursor = { next: 0 };
      const step = () => callUntilWait(genomes, cursor, tally);
      const lane = async (first: PromiseLike<unknown>) => {
        for (let wait: PromiseLike<unknown> | undefined = first; wait; wait = step()) await wait;
      };
      const first = step();
      if (!first) return;
      const others = Array.from(
        { length: Math.min(concurrency - 1, genomes.length - cursor.next) },
        async () => {
          const wait = step();
          if (wait) await lane(wait);
        },
      );
      await watch.whileRunning(Promise.all([lane(first), ...others]));
    },
  };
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
  if (typeof fitness === "function") return functionScorer(fitness, concurrency, search, watch);
  if ("batch" in fitness) return batchScorer(fitness.batch, search, watch);
  if ("evaluator" in fitness) return evaluatorScorer(fitness.evaluator, search, watch);
  const data = { module: platform.resolveModule(fitness.module), export: fitness.export ?? "default" };
  const task = { kind: "fitness", data, timeout: fitnessTimeout } as const;
  const evaluator = await platform.openEvaluator<[Genes], unknown>(task, { workers, queue, onNotice });
  return { ...evaluatorScorer(evaluator, search, watch), close: () => evaluator.close() };
}
