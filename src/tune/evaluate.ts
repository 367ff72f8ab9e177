import { InputError } from "../core/errors.js";
import { metrics } from "../metrics/table.js";
import type { ModelData } from "../predict/model-file.js";
import { type TableData, toTable } from "../table/to-table.js";
import { scoreTested, type TestScores, testModel } from "./final/test-score.js";
import { type MetricOption, toObjective } from "./objective.js";
import { readSample } from "./problem/problem.js";
import { readTestRows } from "./problem/source.js";

export interface EvaluateOptions {
  /** The column of true labels, if it is not named as in training. */
  readonly target?: string;
  /** The metric that gets an interval. */
  readonly metric?: MetricOption;
  readonly weight?: string;
  readonly group?: string;
  onNotice?(message: string): void;
}

/** Scores a table's model on labelled rows. */
export function scoreModel(model: ModelData, data: TableData, options: EvaluateOptions = {}): TestScores {
  const { inputs, classes } = model;
  const { target = model.target, weight, group, onNotice = () => {} } = options;
  if (typeof inputs === "number" || target === undefined) {
    throw new InputError(
      "This model was fitted to a matrix, not a table. Score its predictions with auroc() and the like.",
    );
  }
  const { metric, costs = model.costs } = toObjective(options.metric, classes);
  const sample = readSample(
    readTestRows(toTable(data), classes, { target, weight, group }, onNotice),
    inputs,
    onNotice,
  );
  const chosen = options.metric === undefined && costs ? metrics.cost : metric;
  return scoreTested({ ...testModel(model, sample), costs }, chosen, 0);
}
