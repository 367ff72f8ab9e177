import { InputError, show } from "../core/errors.js";
import type { Genes, Space } from "../space/genes.js";
import { decodeGenome, type Genome } from "../space/genome.js";
import { genomeKey } from "../space/key.js";
import { createLayout, type Layout } from "../space/layout.js";
import { VectorPool } from "../space/vector-pool.js";
import { geneticAlgorithm } from "./algorithms/genetic.js";
import { nsga2 } from "./algorithms/nsga2.js";
import { Engine } from "./engine.js";
import { checkIdentity } from "./identity.js";
import { type Direction, type Fitness, type Individual, succeeded } from "./individual.js";
import type { Identity } from "./journal.js";
import { paretoFront } from "./pareto.js";
import { type EngineState, unboxNumbers } from "./state.js";
import type { EvolutionOptions, Goal, Solution, Standing } from "./types.js";

/** A search as plain data, with typed arrays: `structuredClone` and `v8.serialize` keep it whole. */
export interface Snapshot {
  readonly identity: Identity;
  readonly state: EngineState;
}

/** An engine as users meet it: options in, and genes by name out. */
export class Search {
  readonly layout: Layout;
  readonly directions: readonly Direction[];
  readonly engine: Engine;
  state: EngineState;
  readonly #settings: Identity;
  readonly #initial: readonly Genome[];
  readonly #vectors = new VectorPool();

  constructor(options: EvolutionOptions) {
    const { space, direction = "maximize", population, initial, seed = 0 } = options;
    const { noisy = false, cache = true, hallOfFame = 10 } = options;
    const layout = createLayout(space);
    const directions = [direction].flat();
    const algorithm = options.algorithm ?? (directions.length > 1 ? nsga2() : geneticAlgorithm());
    this.layout = layout;
    this.directions = directions;
    this.engine = new Engine({ layout, algorithm, directions, population, noisy, cache, hallOfFame });
    this.state = this.engine.start(seed, initial);
    this.#settings = {
      direction,
      algorithm: algorithm.name,
      ...algorithm.settings,
      seed,
      noisy,
      cache,
      hallOfFame,
    };
    this.#initial = [...this.state.waiting];
  }

  /** All that decides the run's course. A choice's values may be anything, so they are compared as text. */
  identity(): Identity {
    const { layout } = this;
    const asText = (value: unknown) => (typeof value === "object" ? JSON.stringify(value) : String(value));
    const genes = layout.fields.map(({ name, gene, condition }) => [
      `gene ${name}`,
      {
        ...(gene.type === "choice" ? { values: gene.values.map(asText) } : gene),
        when: condition && [condition.on.name, condition.stored],
      },
    ]);
    return {
      "the list of genes": layout.fields.map(({ name }) => name),
      ...Object.fromEntries(genes),
      ...this.#settings,
      population: this.engine.size,
      "initial (by hash)": this.#initial.map((genome) => genomeKey(layout, genome)),
    };
  }

  /** Continues from a stored search, which it takes over, unless that differs from this one. `source` names it. */
  restore({ identity, state }: Snapshot, source: string): void {
    checkIdentity(source, identity, this.identity());
    unboxNumbers(state);
    this.state = state;
  }

  /** Genes for a fitness on this thread. */
  decode(genome: Genome): Genes {
    return decodeGenome(this.layout, genome, this.#vectors);
  }

  /** Checks what a fitness returned. A failure of several objectives may be a single NaN. */
  readFitness(value: unknown): Fitness {
    const { length } = this.directions;
    if (typeof value === "number" && (length === 1 || Number.isNaN(value))) return value;
    if (length > 1 && (Array.isArray(value) || ArrayBuffer.isView(value))) {
      const values: unknown[] = Array.isArray(value) ? value.slice() : Array.from(value as Float64Array);
      let count = 0;
      while (count < values.length && typeof values[count] === "number") count++;
      if (count === length && values.length === length) return values as number[];
    }
    const expected = length === 1 ? "a number" : `a list of ${length} numbers, one for each direction`;
    throw new InputError(`A fitness must be ${expected}, but is ${show(value)}.`);
  }

  solution({ genome, fitness }: Individual): Solution<Space, Goal> {
    return {
      genes: decodeGenome(this.layout, genome),
      fitness: typeof fitness === "number" ? fitness : [...fitness],
    };
  }

  standing(): Standing<Space, Goal> {
    const { hallOfFame, population, logbook, evaluations, failures } = this.state;
    if (hallOfFame.length === 0) throw new InputError("No individual has been evaluated with success yet.");
    const living = population.filter(succeeded);
    const solutions = new Map(living.map((each) => [each, this.solution(each)]));
    const solutionOf = (each: Individual) => solutions.get(each) as Solution<Space, Goal>;
    return {
      best: this.solution(hallOfFame[0]),
      hallOfFame: hallOfFame.map((each) => this.solution(each)),
      population: living.map(solutionOf),
      paretoFront: paretoFront(living, this.directions).map(solutionOf),
      logbook: [...logbook],
      evaluations,
      failures,
    };
  }
}
