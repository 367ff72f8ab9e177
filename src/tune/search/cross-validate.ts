import { indices, take } from "../../core/arrays.js";
import { InputError } from "../../core/errors.js";
import { classTotals } from "../../core/labels.js";
import type { Outcome } from "../../evolve/evaluator.js";
import { type Direction, toScore } from "../../evolve/individual.js";
import type { Fitter, Limits, Setting } from "../fitting/fitter.js";
import type { Candidate, FitResult, Job } from "../fitting/job.js";
import type { Entry, Proposal } from "./entry.js";
import type { Plan } from "./plan.js";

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

type Stage = Pick<Job, "fold" | "rows">;

export function foldJobs({ family, params, keep }: Candidate, { folds, rows }: Plan): Job[] {
  return Array.from(indices(folds), (fold) => ({ family, params, keep, fold, rows }));
}

/** Runs each proposal on each stage, stage by stage so that a worker stays with one fold, and adds to `outcomes`. */
async function runStages(
  { fitter, plan }: Scoring,
  runs: readonly { proposal: Proposal; outcomes: Outcome<FitResult>[] }[],
  stages: readonly Stage[],
  limits: Limits,
): Promise<void> {
  const [jobs, costs]: [Job[], number[]] = [[], []];
  for (const { fold, rows } of stages) {
    const isSample = rows !== plan.rows;
    runs.forEach(({ proposal: { family, params, keep, cost, detailed } }) => {
      jobs.push({ family, params, keep, fold, rows, detailed: (detailed && !isSample) || undefined });
      costs.push(isSample ? cost / 8 : cost);
    });
  }
  if (jobs.length === 0) return;
  (await fitter.score(jobs, costs, limits)).forEach((outcome, index) => {
    runs[index % runs.length].outcomes.push(outcome);
  });
}

/** The mean over the folds that define it, or NaN if none does. */
function meanOf(folds: readonly FitResult[], field: "score" | "logLoss" | "size" | "rounds"): number {
  let total = 0;
  let count = 0;
  for (let fold = 0; fold < folds.length; fold++) {
    const value = folds[fold][field];
    if (value === undefined || Number.isNaN(value)) continue;
    total += value;
    count++;
  }
  return total / count;
}

const unscored = {
  score: Number.NaN,
  merit: Number.NaN,
  logLoss: Number.NaN,
  size: Number.NaN,
  rounds: Number.NaN,
};

function toEntry(
  scoring: Scoring,
  proposal: Proposal,
  outcomes: readonly Outcome<FitResult>[],
): Entry | undefined {
  const { plan, direction, scorable } = scoring;
  const candidate = { family: proposal.family, params: proposal.params, keep: proposal.keep };
  const results: FitResult[] = [];
  let error: Error | undefined;
  let work = 0;
  for (let stage = 0; stage < outcomes.length; stage++) {
    const outcome = outcomes[stage];
    if (outcome.status === "cut") return undefined;
    if (outcome.status === "complete") results.push(outcome.result);
    else error ??= outcome.error;
    // A failed fit reports no work, and is billed what it was expected to take.
    work += outcome.status === "complete" ? outcome.result.work : proposal.cost;
  }
  const screen = toScore(results[0]?.score, direction);
  const folds = plan.screenRows ? results.slice(1) : results;
  if (folds.some((result, fold) => scorable[fold] && Number.isNaN(result.score))) {
    error ??= new Error("The metric gave NaN.");
  }
  if (error || folds.length < plan.folds) {
    return { candidate, status: error ? "failed" : "pruned", ...unscored, screen, work, error };
  }
  const score = meanOf(folds, "score");
  return {
    candidate,
    status: "complete",
    score,
    merit: toScore(score, direction),
    logLoss: meanOf(folds, "logLoss"),
    size: meanOf(folds, "size"),
    rounds: meanOf(folds, "rounds"),
    screen,
    work,
    folds: folds[0].probabilities && folds,
  };
}

/** Scores proposals of one family. One that a limit cut off has no entry. */
export async function crossValidate(
  scoring: Scoring,
  proposals: readonly Proposal[],
  limits: Limits,
): Promise<(Entry | undefined)[]> {
  const { plan, direction } = scoring;
  const stages: Stage[] = Array.from(indices(plan.folds), (fold) => ({ fold, rows: plan.rows }));
  if (plan.screenRows) stages.unshift({ fold: 0, rows: plan.screenRows });
  const runs = proposals.map((proposal) => ({ proposal, outcomes: [] as Outcome<FitResult>[] }));
  if (proposals.every(({ bar }) => bar === -Infinity)) await runStages(scoring, runs, stages, limits);
  else {
    await runStages(scoring, runs, stages.slice(0, 1), limits);
    const hopeful = runs.filter(
      ({ proposal, outcomes: [first] }) =>
        first.status === "complete" && !(toScore(first.result.score, direction) < proposal.bar),
    );
    await runStages(scoring, hopeful, stages.slice(1), limits);
  }
  return runs.map(({ proposal, outcomes }) => toEntry(scoring, proposal, outcomes));
}
