import { InputError } from "../../core/errors.js";
import { createIndividual } from "../../evolve/individual.js";
import { paretoFront } from "../../evolve/pareto.js";
import { type Assembled, finish } from "../final/assemble.js";
import { fitBaseline } from "../final/baseline.js";
import { finishingTime } from "../final/finishing-time.js";
import { OutOfFold } from "../final/out-of-fold.js";
import type { Fitter, Limits, Setting } from "../fitting/fitter.js";
import { isSingle, type TuneOptions } from "../options.js";
import type { Notify } from "../problem/source.js";
import type { GenerationScores, Trial } from "../trial.js";
import { Budget, type StopReason, workPerMillisecond } from "./budget.js";
import { createScoring } from "./cross-validate.js";
import { Finalists } from "./finalists.js";
import { History } from "./history.js";
import { createIslands, namedFamilies, suitedFamilies } from "./islands.js";
import { defaultWork, describePlan, planSearch } from "./plan.js";
import { Search } from "./search.js";

/** A family's selection scores: of its default candidate, and of its best. */
export interface Standing {
  readonly family: string;
  readonly trials: number;
  readonly defaultScore?: number;
  readonly tunedScore?: number;
}

export interface Findings {
  readonly model: Assembled;
  readonly baseline?: Assembled;
  /** How the model was made: the folds that its members were fitted to, and whether it is one refitted learner. */
  readonly folds: number;
  readonly single: boolean;
  readonly validation: string;
  readonly stopped: StopReason;
  readonly best?: Trial;
  readonly history: readonly Trial[];
  readonly logbook: readonly GenerationScores[];
  readonly leaderboard: readonly Standing[];
  readonly paretoFront?: readonly Trial[];
}

export interface SearchRequest {
  readonly options: TuneOptions;
  readonly limits: Limits;
  /** How many rows the model will be tested on, which takes time too. */
  readonly testRows: number;
  readonly notify: Notify;
}

const workPerCell = 5;

function frontOf(trials: readonly Trial[], { objective: { metric } }: Setting): Trial[] {
  const points = trials.map(({ trial, score = Number.NaN, size = Number.NaN }) =>
    createIndividual([trial], [score, size], metric.direction),
  );
  const front = paretoFront(points, [metric.direction, "minimize"]).map(({ genome }) => trials[genome[0]]);
  return front.filter(({ size }, index) => size !== front[index - 1]?.size);
}

/** Plans a search, runs it, and makes its model. */
export async function runSearch(setting: Setting, fitter: Fitter, request: SearchRequest): Promise<Findings> {
  const { problem, splits, objective } = setting;
  const { options, limits, testRows, notify } = request;
  const { deadline } = limits;
  const cores = Math.max(1, options.workers ?? 2);
  const work = deadline
    ? Math.max(1, deadline - performance.now()) * workPerMillisecond * cores
    : defaultWork(problem);
  const chosen = namedFamilies(options) ?? suitedFamilies(setting, work, notify);
  const foldsAreSet = options.folds !== undefined;
  const plan = planSearch(problem, splits, chosen, { work, isTimed: deadline !== undefined, foldsAreSet });
  const islands = createIslands(setting, chosen, plan, options);
  const scoring = createScoring(setting, fitter, plan);
  const single = isSingle(options);
  const outOfFold = new OutOfFold(setting, plan.folds);
  const finishing = { setting, fitter, plan, outOfFold, single, testing: { rows: testRows, cores } };
  const budget = new Budget(options, limits, work);
  budget.reserve = finishingTime(finishing, []);
  const finalists = new Finalists(finishing, budget);
  const history = new History(problem.inputs, objective.metric.direction);

  const fittingBaseline = testRows > 0 || deadline ? fitBaseline(setting, fitter, work / 25) : undefined;
  const overhead = workPerCell * plan.folds * (plan.rows ?? problem.matrix.rows) * problem.matrix.columns;
  const search = new Search({ islands, scoring, budget, finalists, history, overhead }, options);
  const { trials, logbook } = history;
  const stopped = await search.run(() => {
    const metric = objective.metric.name;
    options.onProgress?.({ share: budget.share, metric, best: history.best, history: trials, logbook });
  });

  const baseline = await fittingBaseline;
  const found = await finish(finishing, finalists.picks, budget.graceLimits);
  if (!found && stopped !== "time" && stopped !== "signal") throw history.firstError;
  const model = found ?? baseline;
  if (!model)
    throw limits.signal?.reason ?? new InputError("No model could be fitted in that time. Allow more.");
  if (!found)
    notify("No candidate finished before the search was stopped, so the model is the logistic baseline.");
  const failures = trials.filter(({ status }) => status === "failed").length;
  if (failures > 0)
    notify(
      `${failures} of ${trials.length} candidates failed. The first error: ${history.firstError?.message}`,
    );
  return {
    model,
    baseline,
    folds: found ? plan.folds : 0,
    single,
    validation: describePlan(plan, splits),
    stopped,
    best: history.best,
    history: trials,
    logbook,
    leaderboard: islands.map(({ family, defaultEntry, leaders }) => ({
      family: family.name,
      trials: trials.filter((trial) => trial.family === family.name).length,
      defaultScore: defaultEntry?.status === "complete" ? defaultEntry.score : undefined,
      tunedScore: leaders[0]?.score,
    })),
    paretoFront: options.pareto ? frontOf(trials, setting) : undefined,
  };
}
