import type { ReportData } from "../report/data.js";
import type { TestScores } from "../tune/final/test-score.js";
import type { Outcome, TrainResult } from "../tune/result.js";
import type { TuneResult } from "../tune/tune.js";

export type AnyResult = TrainResult<TestScores | undefined> | TuneResult<TestScores | undefined>;

export function toReportData({ result, problem, model, metric, tested }: Outcome<AnyResult>): ReportData {
  const { target, test, baselines, notices, seconds } = result;
  const search = "selection" in result ? result : undefined;
  return {
    target,
    model: model.data,
    metric,
    training: { inputs: problem.matrix, labels: problem.labels },
    test: tested &&
      test &&
      baselines && {
        ...tested,
        score: test.score,
        interval: test.interval,
        scores: test,
        baselines,
        nested: search?.nested,
      },
    search: search && {
      metric,
      score: search.selection.score ?? Number.NaN,
      validation: search.selection.validation,
      logbook: search.logbook,
      trials: search.history,
      leaderboard: search.leaderboard,
      paretoFront: search.paretoFront?.map(({ family, score = Number.NaN, size = 0 }) => ({
        family,
        score,
        size,
      })),
    },
    importances: result.importances(),
    curves: model.curves,
    notices,
    seconds,
  };
}
