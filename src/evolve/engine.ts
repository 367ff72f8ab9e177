import { InputError } from "../core/errors.js";
import { Random, randomStream } from "../core/random.js";
import type { Genes } from "../space/genes.js";
import { encodeGenes, type Genome, sampleGenome, toGenome } from "../space/genome.js";
import type { Layout } from "../space/layout.js";
import {
  type Algorithm,
  type Child,
  type Context,
  genomeOf,
  type Situation,
} from "./algorithms/algorithm.js";
import { cacheCapacity, emptyCache, tellEntry } from "./cache.js";
import { admit } from "./hall-of-fame.js";
import {
  createIndividual,
  type Direction,
  type Fitness,
  type Individual,
  isFailure,
  succeeded,
} from "./individual.js";
import { Intake } from "./intake.js";
import { describePopulation } from "./logbook.js";
import type { Brood, EngineState } from "./state.js";

export interface EngineSettings {
  readonly layout: Layout;
  readonly algorithm: Algorithm;
  readonly directions: readonly Direction[];
  readonly population?: number;
  /** How many starting and random individuals come before any is bred. By default, the population's size. */
  readonly founders?: number;
  readonly hallOfFame?: number;
  /** A noisy fitness is never cached, and survivors are scored again. */
  readonly noisy?: boolean;
  readonly cache?: boolean;
}

/** A run holds a few generations at once, at 8 bytes a number, on the JavaScript heap. */
export const mostNumbers = 20_000_000;

/** Evolution as ask and tell. The engine holds only settings; its methods update the state that they are given. */
export class Engine {
  readonly size: number;
  readonly #settings: EngineSettings;
  readonly #caches: boolean;
  /** Whether the cache can hold the whole space. */
  readonly #isSmall: boolean;

  constructor(settings: EngineSettings) {
    const { algorithm, directions, layout, noisy, cache = true } = settings;
    if (directions.length > 1 && !algorithm.takesSeveralObjectives) {
      throw new InputError(`${algorithm.name} takes one objective. For several, use nsga2().`);
    }
    this.size = algorithm.populationSize(settings.population, layout.slots.length);
    if (this.size * layout.slots.length > mostNumbers) {
      throw new InputError(
        `A population of ${this.size} genomes of ${layout.slots.length} numbers passes the limit of ${mostNumbers} numbers in all. Use a smaller population.`,
      );
    }
    this.#settings = settings;
    this.#caches = cache && !noisy;
    this.#isSmall = this.#caches && layout.size < cacheCapacity;
  }

  /** A new run, whose first individuals are `initial`: genes, which are checked, or genomes. */
  start(seed: number, initial: readonly (Partial<Genes> | Genome)[] = []): EngineState {
    const { layout, directions } = this.#settings;
    const random = randomStream(seed, "evolve");
    const waiting = initial.map((genes, index) =>
      Array.isArray(genes)
        ? toGenome(genes)
        : encodeGenes(layout, genes as Genes, `initial[${index}]`, random),
    );
    const cache = emptyCache(directions.length);
    const counts = { founded: 0, evaluations: 0, failures: 0, stagnant: 0, barren: 0, bestScore: -Infinity };
    return { random: random.state, waiting, population: [], hallOfFame: [], logbook: [], cache, ...counts };
  }

  /** Whether every genome of a finite space has been evaluated. */
  isExhausted({ evaluations }: EngineState): boolean {
    return this.#isSmall && evaluations >= this.#settings.layout.size;
  }

  /**
   * Makes the next generation and returns those of its genomes that need evaluating, which may be none. Until they
   * are told, asking again gives the same ones. `count` sets the generation's size for `muPlusLambda` and `nsga2`.
   */
  ask(state: EngineState, count?: number): readonly Genome[] {
    if (state.brood) return state.brood.asked;
    const { algorithm, directions, layout, noisy } = this.#settings;
    const intake = new Intake(layout, directions[0], this.#caches ? state.cache : undefined);
    const context = this.#context(state, intake);
    let children: Child[] = this.#found(state, context, count);
    if (state.population.length > 0 && children.length < (count ?? 1)) {
      children = children.concat(algorithm.breed(context, count && count - children.length));
    }
    const parents = noisy && algorithm.keepsParents ? state.population : [];
    if (noisy) children = [...parents, ...children].map(genomeOf);
    state.brood = { children: intake.sort(children), asked: intake.asked, rescored: parents.length };
    state.random = context.random.state;
    return state.brood.asked;
  }

  /** Takes the asked genomes' fitness, in order. NaN is a failure; undefined, an evaluation that never finished. */
  tell(state: EngineState, results: ArrayLike<Fitness | undefined>): void {
    const { algorithm, directions, layout, noisy, hallOfFame = 1 } = this.#settings;
    const { brood } = state;
    if (!brood) throw new InputError("There is nothing to tell: call ask first.");
    const scored = this.#score(state, brood, results);
    if (noisy && scored.some(succeeded)) state.hallOfFame = [];
    admit(state.hallOfFame, scored, hallOfFame, layout);
    if (brood.rescored > 0) state.population = scored.splice(0, brood.rescored);
    state.population = algorithm.survive(this.#situation(state), scored);
    state.brood = undefined;
    state.barren = brood.asked.length > 0 ? 0 : state.barren + 1;
    const score = state.hallOfFame[0]?.score ?? -Infinity;
    state.stagnant = score > state.bestScore ? 0 : state.stagnant + 1;
    state.bestScore = Math.max(state.bestScore, score);
    // Named one by one, since spreading them takes as long as a small generation.
    const { min, mean, max, deviation, diversity } = describePopulation(
      state.population,
      layout.fields,
      directions.length,
    );
    const { logbook, evaluations } = state;
    logbook.push({ generation: logbook.length, evaluations, min, mean, max, deviation, diversity });
  }

  #situation(state: EngineState): Situation {
    const { layout, directions } = this.#settings;
    return { slots: layout.slots, directions, size: this.size, population: state.population, state };
  }

  #context(state: EngineState, intake: Intake): Context {
    const { layout } = this.#settings;
    const random = new Random(state.random);
    const claim = (genome: Genome) => !this.#caches || intake.claim(genome);
    const drawUnseen = () => {
      const unseen = this.#isSmall ? layout.size - state.evaluations - intake.asked.length : Infinity;
      for (let attempts = this.#isSmall ? 1000 * layout.size : 100; attempts > 0 && unseen > 0; attempts--) {
        const genome = sampleGenome(layout, random);
        if (claim(genome)) return genome;
      }
      return undefined;
    };
    const isStuck = this.#isSmall && state.barren > 0;
    const { slots, directions, size, population } = this.#situation(state);
    return { slots, directions, size, population, state, random, isStuck, claim, drawUnseen };
  }

  /** Starting individuals, then random ones, for as long as the population needs founding. */
  #found(state: EngineState, context: Context, count: number | undefined): Genome[] {
    const unfounded = (this.#settings.founders ?? this.size) - state.founded;
    const due = Math.max(state.waiting.length, unfounded);
    const wanted = state.population.length === 0 ? (count ?? Math.max(due, 1)) : Math.min(count ?? due, due);
    const founders = state.waiting.splice(0, wanted).filter(context.claim);
    while (founders.length < wanted) {
      const genome = context.drawUnseen();
      if (!genome) break;
      founders.push(genome);
    }
    state.founded += wanted;
    return founders;
  }

  #score(
    state: EngineState,
    { children, asked }: Brood,
    results: ArrayLike<Fitness | undefined>,
  ): Individual[] {
    for (let position = 0; position < asked.length; position++) {
      const fitness = results[position];
      if (this.#caches) tellEntry(state.cache.recent, fitness);
      if (fitness === undefined) continue;
      state.evaluations++;
      if (isFailure(fitness)) state.failures++;
    }
    const direction = this.#settings.directions[0];
    const scored = children.slice() as Individual[];
    for (let index = 0; index < children.length; index++) {
      const child = children[index];
      if (typeof child === "number")
        scored[index] = createIndividual(asked[child], results[child] ?? Number.NaN, direction);
    }
    return scored;
  }
}
