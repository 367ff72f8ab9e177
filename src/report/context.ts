import type { Matrix } from "../core/matrix.js";
import { shortened } from "../core/wording.js";
import { confusionOf } from "../metrics/confusion.js";
import type { Predictions } from "../metrics/predictions.js";
import type { ReportData } from "./data.js";
import type { Plotter } from "./plots/plotter.js";

/** The test rows under the model's decision rule. */
export interface Tested extends Predictions {
  readonly positive: number;
  readonly confusion: Matrix;
}

/** What every section is given: the data, and what several of them derive from it. */
export interface Context extends ReportData {
  readonly plot: Plotter;
  readonly classNames: readonly string[];
  readonly positive: number;
  readonly tested?: Tested;
}

export function createContext(data: ReportData, plot: Plotter): Context {
  const { classes, positive = 1, threshold, costs } = data.model;
  const predictions = data.test && { ...data.test, positive, threshold, costs };
  return {
    ...data,
    plot,
    classNames: classes.map((label) => shortened(String(label), 60)),
    positive,
    tested: predictions && { ...predictions, confusion: confusionOf(predictions) },
  };
}
