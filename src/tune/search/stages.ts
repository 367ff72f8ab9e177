import { sum } from "../../core/arrays.js";
import type { Outcome } from "../../evolve/evaluator.js";
import type { Fitter, Limits } from "../fitting/fitter.js";
import type { FitResult, Job, Stage } from "../fitting/job.js";
import type { Proposal } from "./entry.js";
import type { Plan } from "./plan.js";

/** A proposal, and what has become of its fits so far. */
export interface Attempt {
  readonly proposal: Proposal;
  /** Of the fits that finished, in the order of the stages. */
  results: FitResult[];
  failures: number;
  error: Error | undefined;
  isCut: boolean;
}

/** What a set of fits shares. */
export interface Round {
  readonly fitter: Fitter;
  readonly plan: Plan;
  readonly stages: readonly Stage[];
  readonly limits: Limits;
}

/** Below this much work, sending and journalling a job costs more than its fits, so several share one. */
export const mostBundledWork = 2e7;

/** Enough to keep the workers even. */
const fewestBundles = 8;

function record(attempt: Attempt, outcome: Outcome<FitResult>): void {
  if (outcome.status === "complete") attempt.results.push(outcome.result);
  else if (outcome.status === "cut") attempt.isCut = true;
  else {
    attempt.failures++;
    attempt.error ??= outcome.error;
  }
}

/** One job for each fit, stage by stage so that a worker stays with one fold. */
async function runSingly(
  { fitter, plan, stages, limits }: Round,
  attempts: readonly Attempt[],
): Promise<void> {
  if (attempts.length === 0) return;
  const [jobs, costs]: [Job[], number[]] = [[], []];
  for (const { fold, rows } of stages) {
    const isSample = rows !== plan.rows;
    for (const { proposal } of attempts) {
      const { family, params, keep } = proposal.candidate;
      jobs.push({
        family,
        params,
        keep,
        fold,
        rows,
        detailed: (proposal.detailed && !isSample) || undefined,
      });
      costs.push(isSample ? proposal.cost / 8 : proposal.cost);
    }
  }
  (await fitter.score(jobs, costs, limits)).forEach((outcome, index) => {
    record(attempts[index % attempts.length], outcome);
  });
}

/** A bundle that fails is run again fit by fit, so that one candidate's failure stays its own. */
async function runBundled(round: Round, attempts: readonly Attempt[]): Promise<void> {
  if (attempts.length === 0) return;
  const { fitter, stages, limits } = round;
  const work = stages.length * sum(attempts.map(({ proposal }) => proposal.cost));
  const size = Math.ceil(attempts.length / Math.max(fewestBundles, work / mostBundledWork));
  const groups = Array.from({ length: Math.ceil(attempts.length / size) }, (_, index) =>
    attempts.slice(index * size, (index + 1) * size),
  );
  const bundles = groups.map((group) => ({
    stages,
    candidates: group.map(({ proposal }) => proposal.candidate),
  }));
  const outcomes = await fitter.scoreBundles(bundles, work / bundles.length, limits);
  outcomes.forEach((outcome, index) => {
    groups[index].forEach((attempt, place) => {
      if (outcome.status === "complete") attempt.results = attempt.results.concat(outcome.result[place]);
      else attempt.isCut = outcome.status === "cut";
    });
  });
  await runSingly(round, groups.filter((_, index) => outcomes[index].status === "failed").flat());
}

/** Fits each attempt's candidate on each of the round's stages, and records how that went. */
export async function runStages(round: Round, attempts: readonly Attempt[]): Promise<void> {
  const { fitter, stages } = round;
  const mostCost = fitter.scoresInWorkers ? mostBundledWork / stages.length : -1;
  const isQuick = ({ proposal }: Attempt) => !proposal.detailed && proposal.cost <= mostCost;
  const slow = attempts.filter((attempt) => !isQuick(attempt));
  await Promise.all([runSingly(round, slow), runBundled(round, attempts.filter(isQuick))]);
}
