import { InputError } from "../core/errors.js";
import { checkOptions } from "../core/options.js";
import { metrics } from "../metrics/table.js";
import type { ModelData } from "../predict/model-file.js";
import { toTableLike } from "../table/infer-like.js";
import type { TableData } from "../table/to-table.js";
import { scoreTested, type TestScores, testModel } from "./final/test-score.js";
import { toObjective } from "./objective.js";
import { type EvaluateOptions, evaluateRules } from "./options.js";
import { readSample } from "./problem/problem.js";
import { readTestRows } from "./problem/source.js";

/** Scores a table's model on labelled rows. */
export function scoreModel(model: ModelData, data: TableData, given: EvaluateOptions = {}): TestScores {
  const options = checkOptions("evaluate", evaluateRules, given);
  const { inputs, classes } = model;
  const { target = model.target, weight, group, onNotice = () => {} } = options;
  if (typeof inputs === "number" || target === undefined) {
    throw new InputError(
      "This model was fitted to a matrix, not a table. Score its predictions with auroc() and the like.",
    );
  }
  const { metric, costs = model.costs } = toObjective(options.metric, classes);
  const sample = readSample(
    readTestRows(toTableLike(data, inputs), classes, { target, weight, group }, onNotice),
    inputs,
    onNotice,
  );
  const chosen = options.metric === undefined && costs ? metrics.cost : metric;
  return scoreTested({ ...testModel(model, sample), costs }, chosen, 0);
}
