import { sum, take } from "../../core/arrays.js";
import { classTotals } from "../../core/labels.js";
import { type Matrix, zeroMatrix } from "../../core/matrix.js";
import { outputCount } from "../../predict/link.js";
import { type ClassWeight, classFactors } from "../common-options.js";
import type { BinnedTable, Part } from "./binned.js";
import { padded } from "./layout.js";

/** The labels, weights and running scores of one fit. */
export interface Targets {
  readonly baseline: Float32Array;
  /** What the training weights were divided by. */
  readonly meanWeight: number;
  /** Sets the validation rows' present scores aside. */
  keepScores(): void;
  keptScores(): Matrix;
}

/** Weights are brought to a mean of 1, so that any scale fits an f32. */
function weigh({ dataset, rows }: Part, factors: Float64Array) {
  const labels = take(dataset.labels, rows);
  const weights = dataset.weights ? take(dataset.weights, rows) : new Float64Array(rows.length).fill(1);
  for (let row = 0; row < labels.length; row++) weights[row] *= factors[labels[row]];
  const meanWeight = sum(weights) / rows.length || 1;
  for (let row = 0; row < labels.length; row++) weights[row] /= meanWeight;
  return { labels, weights, meanWeight };
}

/** The log-odds of the classes. One that has no rows counts as a hundredth of a row. */
function startingScores(totals: Float64Array): Float32Array {
  const logs = Array.from(totals, (total) => Math.log(Math.max(total, 0.01)));
  const centre = sum(logs) / logs.length;
  return Float32Array.from(logs.length === 2 ? [logs[1] - logs[0]] : logs.map((log) => log - centre));
}

export function useTargets(table: BinnedTable, classWeight: ClassWeight): Targets {
  const { workspace } = table;
  const classCount = table.training.dataset.classes.length;
  const outputs = outputCount(classCount);
  const factors = classFactors(classWeight, table.training.dataset);
  const training = weigh(table.training, factors);
  const validation = weigh(table.validation, factors);
  const validationStart = padded(training.labels.length);
  const validationRows = validation.labels.length;
  const rows = validationStart + padded(validationRows);

  const [labels, weights] = [workspace.allocate(4 * rows), workspace.allocate(4 * rows)];
  const [scores, probabilities] = [
    workspace.reserve(4 * rows * outputs),
    workspace.reserve(4 * rows * outputs),
  ];
  workspace.kernels.useTargets(scores, probabilities, labels, weights, outputs);
  for (const [part, start] of [
    [training, 0],
    [validation, validationStart],
  ] as const) {
    workspace.view(Int32Array, labels, rows).set(part.labels, start);
    workspace.view(Float32Array, weights, rows).set(part.weights, start);
  }
  const baseline = startingScores(classTotals(training.labels, classCount, training.weights));
  const scoresOf = (output: number, start: number, count: number) =>
    workspace.view(Float32Array, scores + 4 * (rows * output + start), count);
  for (const [output, score] of baseline.entries()) scoresOf(output, 0, rows).fill(score);

  const kept = new Float32Array(outputs * validationRows);
  return {
    baseline,
    meanWeight: training.meanWeight,
    keepScores() {
      for (let output = 0; output < outputs; output++) {
        kept.set(scoresOf(output, validationStart, validationRows), output * validationRows);
      }
    },
    keptScores() {
      const matrix = zeroMatrix(validationRows, outputs);
      for (let row = 0, at = 0; row < validationRows; row++) {
        for (let output = 0; output < outputs; output++)
          matrix.data[at++] = kept[output * validationRows + row];
      }
      return matrix;
    },
  };
}
