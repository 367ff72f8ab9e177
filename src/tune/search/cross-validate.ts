import { indices, take } from "../../core/arrays.js";
import { InputError } from "../../core/errors.js";
import { classTotals } from "../../core/labels.js";
import { type Direction, toScore } from "../../evolve/individual.js";
import { macroAverage } from "../../metrics/predictions.js";
import type { Fitter, Limits, Setting } from "../fitting/fitter.js";
import type { Candidate, FitResult, Job, Stage } from "../fitting/job.js";
import type { Entry, Proposal } from "./entry.js";
import type { Plan } from "./plan.js";
import { type Attempt, runStages } from "./stages.js";

/** What scoring a candidate takes. `scorable` says of each fold whether its rows define the metric at all. */
export interface Scoring {
  readonly fitter: Fitter;
  readonly plan: Plan;
  readonly direction: Direction;
  readonly scorable: readonly boolean[];
}

export function createScoring({ problem, splits, objective }: Setting, fitter: Fitter, plan: Plan): Scoring {
  const { labels, weights } = problem;
  const { metric, isCustom } = objective;
  const scorable = splits.slice(0, plan.folds).map(({ test }) => {
    const present = classTotals(take(labels, test), problem.classes.length, weights && take(weights, test));
    const needsTwoClasses = isCustom || !(metric.onLabels || metric.name === "log-loss");
    return present.filter((total) => total > 0).length >= (needsTwoClasses ? 2 : 1);
  });
  if (scorable.includes(true)) return { fitter, plan, direction: metric.direction, scorable };
  throw new InputError(
    `${metric.title} cannot be computed: no set of validation rows has more than one class. Use more rows or fewer folds, or the metric log-loss.`,
  );
}

export function foldJobs({ family, params, keep }: Candidate, { folds, rows }: Plan): Job[] {
  return Array.from(indices(folds), (fold) => ({ family, params, keep, fold, rows }));
}

/** The mean over the folds that define it, or NaN if none does. */
function meanOf(folds: readonly FitResult[], field: (fold: FitResult) => number): number {
  return folds.length === 1 ? field(folds[0]) : macroAverage(folds.map(field));
}

const scoreOf = ({ score }: FitResult) => score;
const logLossOf = ({ logLoss }: FitResult) => logLoss;
const sizeOf = ({ size }: FitResult) => size;
const roundsOf = ({ rounds = Number.NaN }: FitResult) => rounds;

function toEntry({ plan, direction, scorable }: Scoring, attempt: Attempt): Entry {
  const { proposal, results, failures } = attempt;
  const folds = plan.screenRows ? results.slice(1) : results;
  let { error } = attempt;
  // A failed fit reports no work, and is billed what it was expected to take.
  let work = failures * proposal.cost;
  for (let stage = 0; stage < results.length; stage++) work += results[stage].work;
  for (let fold = 0; fold < folds.length; fold++)
    if (scorable[fold] && Number.isNaN(folds[fold].score)) error ??= new Error("The metric gave NaN.");
  const isComplete = !error && folds.length === plan.folds;
  const counted = isComplete ? folds : [];
  const score = meanOf(counted, scoreOf);
  return {
    candidate: proposal.candidate,
    status: isComplete ? "complete" : error ? "failed" : "pruned",
    score,
    merit: isComplete ? toScore(score, direction) : Number.NaN,
    logLoss: meanOf(counted, logLossOf),
    size: meanOf(counted, sizeOf),
    rounds: meanOf(counted, roundsOf),
    screen: toScore(results[0]?.score, direction),
    work,
    error,
    folds: counted[0]?.probabilities && folds,
  };
}

/** Scores proposals of one family. One that a limit cut off has no entry. */
export async function crossValidate(
  scoring: Scoring,
  proposals: readonly Proposal[],
  limits: Limits,
): Promise<(Entry | undefined)[]> {
  const { fitter, plan, direction } = scoring;
  const stages: Stage[] = Array.from(indices(plan.folds), (fold) => ({ fold, rows: plan.rows }));
  if (plan.screenRows) stages.unshift({ fold: 0, rows: plan.screenRows });
  const roundOf = (chosen: readonly Stage[]) => ({ fitter, plan, stages: chosen, limits });
  const attempts = proposals.map(
    (proposal): Attempt => ({ proposal, results: [], failures: 0, error: undefined, isCut: false }),
  );
  const mayPrune = stages.length > 1 && proposals.some(({ bar }) => bar > -Infinity);
  await runStages(roundOf(mayPrune ? stages.slice(0, 1) : stages), attempts);
  if (mayPrune) {
    const isHopeful = ({ proposal, results: [first] }: Attempt) =>
      first !== undefined && !(toScore(first.score, direction) < proposal.bar);
    await runStages(roundOf(stages.slice(1)), attempts.filter(isHopeful));
  }
  return attempts.map((attempt) => (attempt.isCut ? undefined : toEntry(scoring, attempt)));
}
