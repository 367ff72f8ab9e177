import { type Model, modelData } from "../predict/model.js";
import type { ReportData } from "../report/data.js";
import type { TableData } from "../table/to-table.js";
import { scoreModel } from "../tune/evaluate.js";
import type { TestScores } from "../tune/final/test-score.js";
import type { EvaluateOptions, TrainOptions, TuneOptions } from "../tune/options.js";
import type { Outcome, TrainResult } from "../tune/result.js";
import type { TunePlatform } from "../tune/run.js";
import { runTrain } from "../tune/train.js";
import { runTune, type TuneResult } from "../tune/tune.js";
import { type AnyResult, toReportData } from "./report-data.js";

export interface Reporting {
  /** One HTML page that shows the run and works offline. */
  report(options?: Pick<ReportData, "source" | "command">): Promise<string>;
}

/**
 * Sets test rows aside, evolves learners of every family by cross-validation on the rest, blends the best, and
 * scores that model once on the test rows. The same data, options and seed give the same model, unless `time` is set.
 * @example const { model, test } = await tune({ data: await readTable("churn.csv"), target: "Churn" })
 */
export interface Tune {
  (options: TuneOptions & { testSize: 0 }): Promise<TuneResult<undefined> & Reporting>;
  (options: TuneOptions): Promise<TuneResult & Reporting>;
}

/**
 * Fits one learner, or the recipe of an earlier result, with no search, and scores it on test rows.
 * @example await train({ data, target: "Churn", model: "tree", params: { maxDepth: 4 } })
 */
export interface Train {
  (options: TrainOptions & { testSize: 0 }): Promise<TrainResult<undefined> & Reporting>;
  (options: TrainOptions): Promise<TrainResult & Reporting>;
}

function withReport<Result extends AnyResult>(outcome: Outcome<Result>): Result & Reporting {
  return {
    ...outcome.result,
    async report(options) {
      const { renderReport } = await import("../report/render.js");
      return renderReport({ ...toReportData(outcome), ...options });
    },
  };
}

export const createTune = (platform: TunePlatform) =>
  (async (options: TuneOptions) => withReport(await runTune(platform, options))) as Tune;

export const createTrain = (platform: TunePlatform) =>
  (async (options: TrainOptions) => withReport(await runTrain(platform, options))) as Train;

/**
 * Scores a model from `tune` or `train` on labelled rows. The score is honest only if the model has not seen them.
 * @example evaluate(model, await readTable("next-month.csv")).auroc
 */
export function evaluate(model: Model, data: TableData, options?: EvaluateOptions): TestScores {
  return scoreModel(modelData(model), data, options);
}
