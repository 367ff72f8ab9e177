import { take } from "../../core/arrays.js";
import type { Split } from "../../core/stratify.js";
import type { Evaluator, OpenEvaluator, Outcome, Placement } from "../../evolve/evaluator.js";
import type { Journal } from "../../evolve/journal.js";
import type { Predictions } from "../../metrics/predictions.js";
import type { Objective } from "../objective.js";
import type { Problem } from "../problem/problem.js";
import type { FitData, FitResult, Job } from "./job.js";
import { selectionScore } from "./score-fit.js";

/** When to cut off fits that have not finished. `deadline` is a reading of `performance.now()`. */
export interface Limits {
  readonly signal?: AbortSignal;
  readonly deadline?: number;
}

/** All that the steps of one run share. */
export interface Setting {
  readonly problem: Problem;
  readonly objective: Objective;
  readonly splits: readonly Split[];
  readonly seed: number;
}

/** Where a search's scores are kept, and the name that sets them apart from those of the run's other searches. */
export interface Recording {
  readonly journal: Journal;
  readonly scope: string;
}

/** Runs the fits of one problem, wherever its workers are. */
export class Fitter {
  readonly #setting: Setting;
  readonly #direct: Evaluator<Job, FitResult>;
  readonly #recorded: Evaluator<Job, FitResult>;

  constructor(setting: Setting, evaluator: Evaluator<Job, FitResult>, record?: Recording) {
    this.#setting = setting;
    this.#direct = evaluator;
    this.#recorded = record?.journal.wrap(evaluator, record.scope) ?? evaluator;
  }

  /** For scores: jobs that an interrupted run finished are not run again, but then come without their models. */
  async score(jobs: readonly Job[], costs: readonly number[], limits: Limits): Promise<Outcome<FitResult>[]> {
    if (!this.#setting.objective.isCustom) return this.#recorded.evaluate(jobs, { ...limits, costs });
    const detailed = jobs.map((job): Job => ({ ...job, detailed: true }));
    const outcomes = await this.#recorded.evaluate(detailed, { ...limits, costs });
    return outcomes.map((outcome, index) => this.#withCustomScore(outcome, jobs[index]));
  }

  /** For models. */
  fit(jobs: readonly Job[], limits: Limits): Promise<Outcome<FitResult>[]> {
    const detailed = jobs.map((job): Job => ({ ...job, detailed: true }));
    return this.#direct.evaluate(detailed, limits);
  }

  close(): Promise<void> {
    return this.#recorded.close();
  }

  #withCustomScore(outcome: Outcome<FitResult>, { fold = 0 }: Job): Outcome<FitResult> {
    if (outcome.status !== "complete" || !outcome.result.probabilities) return outcome;
    const { objective, splits } = this.#setting;
    try {
      const predictions = heldOutPredictions(this.#setting, splits[fold].test, outcome.result.probabilities);
      return {
        ...outcome,
        result: { ...outcome.result, score: selectionScore(objective.metric, predictions) },
      };
    } catch (error) {
      return { status: "failed", error: error as Error };
    }
  }
}

/** Probabilities for some of the problem's rows, ready to score. */
export function heldOutPredictions(
  { problem, objective }: Setting,
  rows: Int32Array,
  probabilities: Predictions["probabilities"],
): Predictions {
  const { labels, weights, positive } = problem;
  return {
    labels: take(labels, rows),
    weights: weights && take(weights, rows),
    probabilities,
    positive,
    costs: objective.costs,
  };
}

/** A worker holds a fold's encoded rows, and about as much again for its fits. */
const bytesPerCell = 24;

export async function openFitter(
  setting: Setting,
  openEvaluator: OpenEvaluator,
  { workers, queue, onNotice }: Placement,
  record?: Recording,
): Promise<Fitter> {
  const { problem, splits, seed, objective } = setting;
  const metric = (objective.isCustom ? "log-loss" : objective.metric.name) as FitData["metric"];
  const data: FitData = { problem, splits, seed, metric, costs: objective.costs };
  const task = {
    kind: "tune",
    data,
    bytesPerWorker: 1e8 + bytesPerCell * problem.matrix.data.length,
  } as const;
  return new Fitter(setting, await openEvaluator(task, { workers, queue, onNotice }), record);
}
