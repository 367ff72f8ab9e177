import { sum } from "../../core/arrays.js";
import { bytesOf, predictionWork } from "../fitting/prediction-work.js";
import { workPerMillisecond } from "../search/budget.js";
import { type Finishing, refits } from "./assemble.js";
import type { Pick } from "./out-of-fold.js";

/** The estimates are rough, and ending early costs less than ending late. */
const margin = 1.4;

/** The milliseconds that making a model of these picks, testing it and saving it will take. */
export function finishingTime(finishing: Finishing, picks: readonly Pick[]): number {
  const { plan, setting, testing: { rows, cores } = { rows: 0, cores: 1 } } = finishing;
  const { classes, inputs } = setting.problem;
  const workOf = ({ entry: { folds = [], work } }: Pick) => {
    const bodies = folds.flatMap(({ parts }) => parts?.body ?? []);
    const using = sum(
      bodies.map((body) => (rows * predictionWork(body, classes.length)) / cores + 15 * bytesOf(body)),
    );
    if (refits(finishing)) return (using + 1.5 * work) / plan.folds;
    // Models that were dropped, or lost with an interrupted run, must be fitted again.
    return bodies.length > 0 ? using : 2 * work;
  };
  const scoring = rows * (800 * classes.length + 60 * inputs.length);
  return 60 + (scoring + margin * sum(picks.map(workOf))) / workPerMillisecond;
}
