import { InputError } from "../../core/errors.js";
import { Matrix } from "../../core/matrix.js";
import { unknownName } from "../../core/suggest.js";
import { meanCostOf } from "../../metrics/confusion.js";
import { metrics } from "../../metrics/table.js";
import type { Dataset } from "../dataset.js";
import type { MlpOptions } from "./options.js";

/** A score on labels moves in steps. A little log loss gives selection a slope to climb between them. */
const lossShare = 0.05;

/** What the genetic solver improves, read from a tally of the population kernel. */
export interface Objective {
  /** The values in a tally, the loss included. */
  readonly cells: number;
  /** The objective in its own terms, for the tally that starts at `start` and rows that weigh `weight` in all. */
  score(tallies: Float64Array, start: number, weight: number): number;
  fitness(score: number, penalisedLoss: number): number;
}

export function tallyCells({ objective }: MlpOptions, classCount: number): number {
  return objective === "accuracy" || objective === "log-loss" ? 2 : 1 + classCount ** 2;
}

export function createObjective(options: MlpOptions, training: Dataset): Objective {
  const { classes, positive: usualPositive = 1 } = training;
  const { objective } = options;
  const count = classes.length;
  const cells = tallyCells(options, count);
  const fitness = (score: number, loss: number) => score - lossShare * loss;
  if (objective === "accuracy")
    return { cells, fitness, score: (tallies, start, weight) => tallies[start + 1] / weight };
  if (objective === "log-loss") {
    return { cells, fitness: (_, loss) => -loss, score: (tallies, start, weight) => tallies[start] / weight };
  }
  const confusion = (tallies: Float64Array, start: number) =>
    new Matrix(tallies.subarray(start + 1, start + cells), count, count);
  if (typeof objective === "string") {
    const names = classes.map(String);
    const positive = options.positive === null ? usualPositive : names.indexOf(String(options.positive));
    if (positive < 0) throw unknownName("class (in positive)", String(options.positive), names);
    const { fromConfusion } = metrics[objective];
    return {
      cells,
      fitness,
      score: (tallies, start) => fromConfusion(confusion(tallies, start), { positive }),
    };
  }
  if ([objective, ...objective].some((row) => row.length !== count)) {
    throw new InputError(
      `mlp: with ${count} classes, the objective's costs must be ${count} rows of ${count}.`,
    );
  }
  const errorCost = objective.flat().reduce((total, cost) => total + cost) / (count * (count - 1)) || 1;
  return {
    cells,
    fitness: (cost, loss) => fitness(-cost / errorCost, loss),
    score: (tallies, start) => meanCostOf(confusion(tallies, start), objective),
  };
}
