import { Engine } from "../../evolve/engine.js";
import type { LogbookEntry } from "../../evolve/logbook.js";
import { cutIntoLayers, joinLayers, parameterCount } from "../../neuro/network.js";
import { isSeparable, weightSearch } from "../../neuro/weight-search.js";
import type { Genome } from "../../space/genome.js";
import { createLayout } from "../../space/layout.js";
import type { Network } from "../dense/network.js";
import { loadTiles, weightUnit } from "../dense/rows.js";
import type { Spend } from "../family.js";
import { backpropagate, type Task } from "./backpropagate.js";
import type { Progress } from "./descend.js";
import { diverged } from "./epochs.js";
import { createObjective, tallyCells } from "./genetic-objective.js";
import { Population, scoringWork } from "./genetic-population.js";
import type { MlpOptions } from "./options.js";

/** What the genetic solver adds to a model's details. Its curves have one value for each generation. */
export interface GeneticProgress {
  /** The `objective` of the best network so far, on the training rows. */
  readonly objectiveCurve?: number[];
  /** The population's fitness: the objective less a twentieth of the penalised log loss. */
  readonly logbook?: LogbookEntry[];
}

/** The work of making one child. */
function breedingWork(weights: number, { strategy }: MlpOptions): number {
  return 300 + weights * (strategy === "genetic" ? 15 : 40 + (isSeparable(weights) ? 0 : weights));
}

/** The cost of the evolution alone, without any training before it or the rows' memory. */
export function estimateEvolution(
  options: MlpOptions,
  sizes: readonly number[],
  rows: number,
  classCount: number,
) {
  const { population, generations } = options;
  const weights = parameterCount(sizes);
  return {
    work: population * (generations + 1) * (rows * scoringWork(sizes) + breedingWork(weights, options)),
    bytes: population * (40 * weights + 8 * tallyCells(options, classCount)),
  };
}

/** The sum of the squared weights, without the biases. */
function squaredWeights(genome: Genome, sizes: readonly number[]): number {
  let total = 0;
  for (let layer = 1, at = 0; layer < sizes.length; at += sizes[layer++]) {
    for (const end = at + sizes[layer - 1] * sizes[layer]; at < end; at++) total += genome[at] * genome[at];
  }
  return total;
}

/** Evolves the network's weights: from random ones, or from where it stands if it is given or trained first. */
export function evolveWeights(
  network: Network,
  task: Task,
  options: MlpOptions,
  spend: Spend,
): Progress & GeneticProgress {
  const { sizes } = network;
  const objective = createObjective(options, task.training);
  if (options.pretrain) backpropagate(network, task, { ...options, solver: "adam" }, spend);
  const start = options.pretrain || options.initialWeights ? joinLayers(network.readLayers()) : undefined;
  const weights = parameterCount(sizes);
  const { space, algorithm, initial } = weightSearch(weights, options, options.seed, start);
  const layout = createLayout(space);
  const engine = new Engine({
    layout,
    algorithm,
    directions: ["maximize"],
    population: options.population,
    cache: false,
  });
  const state = engine.start(options.seed, initial);
  const tiles = loadTiles(network.workspace, task.training, task.scaling);
  const population = new Population(network, options.population, objective.cells);
  const penalty = options.alpha / weightUnit(task.training) / 2;
  const best = { fitness: -Infinity, score: Number.NaN, loss: Number.NaN, generation: 0 };

  const fitnessOf = (genomes: readonly Genome[], tallies: Float64Array) =>
    genomes.map((genome, member) => {
      const tally = member * objective.cells;
      const loss = (tallies[tally] + penalty * squaredWeights(genome, sizes)) / tiles.weight;
      const score = objective.score(tallies, tally, tiles.weight);
      const fitness = Number.isFinite(loss) ? objective.fitness(score, loss) : Number.NaN;
      if (fitness > best.fitness)
        Object.assign(best, { fitness, score, loss, generation: state.logbook.length });
      return fitness;
    });

  const [lossCurve, objectiveCurve]: number[][] = [[], []];
  while (state.logbook.length <= options.generations) {
    const genomes = engine.ask(state);
    spend(genomes.length * breedingWork(weights, options));
    engine.tell(state, fitnessOf(genomes, population.score(genomes, tiles, spend)));
    if (state.hallOfFame.length === 0) throw diverged(Number.NaN);
    lossCurve.push(best.loss);
    objectiveCurve.push(best.score);
  }
  network.writeLayers(cutIntoLayers(state.hallOfFame[0].genome, sizes));
  const logbook = state.logbook as LogbookEntry[];
  return { lossCurve, validationScores: [], bestEpoch: best.generation + 1, objectiveCurve, logbook };
}
