import { take } from "../../core/arrays.js";
import { Matrix, zeroMatrix } from "../../core/matrix.js";
import type { Split } from "../../core/stratify.js";
import type { Evaluator, OpenEvaluator, Outcome, Placement } from "../../evolve/evaluator.js";
import type { Journal } from "../../evolve/journal.js";
import type { Predictions } from "../../metrics/predictions.js";
import { denseProduct } from "../../models/product.js";
import { predictProbabilities } from "../../predict/blend.js";
import type { ModelData } from "../../predict/model-file.js";
import type { Objective } from "../objective.js";
import type { Problem } from "../problem/problem.js";
import type { Bundle, FitData, FitResult, Job, PredictionJob } from "./job.js";
import { bytesOf, modelWork } from "./prediction-work.js";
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

const mostPieces = 16;

/** Runs the fits of one problem, wherever its workers are. */
export class Fitter {
  readonly #setting: Setting;
  /** Models are too large to send through a queue. */
  readonly #isLocal: boolean;
  readonly #direct: Evaluator<Job, FitResult>;
  readonly #recorded: Evaluator<Job, FitResult>;

  constructor(setting: Setting, evaluator: Evaluator<Job, FitResult>, isLocal: boolean, record?: Recording) {
    this.#setting = setting;
    this.#isLocal = isLocal;
    this.#direct = evaluator;
    this.#recorded = record?.journal.wrap(evaluator, record.scope) ?? evaluator;
  }

  /** False for a user's own metric, which needs every fit's probabilities on this thread. */
  get scoresInWorkers(): boolean {
    return !this.#setting.objective.isCustom;
  }

  /** For scores: jobs that an interrupted run finished are not run again, but then come without their models. */
  async score(jobs: readonly Job[], costs: readonly number[], limits: Limits): Promise<Outcome<FitResult>[]> {
    if (this.scoresInWorkers) return this.#recorded.evaluate(jobs, { ...limits, costs });
    const detailed = jobs.map((job): Job => ({ ...job, detailed: true }));
    const outcomes = await this.#recorded.evaluate(detailed, { ...limits, costs });
    return outcomes.map((outcome, index) => this.#withCustomScore(outcome, jobs[index]));
  }

  /** As `score`, for bundles of about `cost` each. */
  scoreBundles(bundles: readonly Bundle[], cost: number, limits: Limits): Promise<Outcome<FitResult[][]>[]> {
    const evaluator = this.#recorded as Evaluator<unknown, unknown> as Evaluator<Bundle, FitResult[][]>;
    return evaluator.evaluate(bundles, { ...limits, costs: bundles.map(() => cost) });
  }

  /** For models. */
  fit(jobs: readonly Job[], limits: Limits): Promise<Outcome<FitResult>[]> {
    const detailed = jobs.map((job): Job => ({ ...job, detailed: true }));
    return this.#direct.evaluate(detailed, limits);
  }

  /** A model's probabilities. The workers share the rows where that saves more than sending them the model costs. */
  async predict(model: ModelData, inputs: Matrix): Promise<Matrix> {
    const { data, rows, columns } = inputs;
    const work = rows * modelWork(model);
    const pieces = Math.min(mostPieces, 2 * Math.floor(work / (1e8 + 40 * bytesOf(model))));
    if (pieces === 0 || !this.#isLocal) return predictProbabilities(model, inputs, denseProduct);
    const size = Math.ceil(rows / pieces);
    const jobs = Array.from({ length: Math.ceil(rows / size) }, (_, piece): PredictionJob => {
      const values = data.slice(piece * size * columns, (piece + 1) * size * columns);
      return { model, inputs: new Matrix(values, values.length / columns, columns) };
    });
    const evaluator = this.#direct as Evaluator<unknown, unknown> as Evaluator<PredictionJob, Matrix>;
    const outcomes = await evaluator.evaluate(jobs, { costs: jobs.map(() => work / jobs.length) });
    const probabilities = zeroMatrix(rows, model.classes.length);
    for (const [piece, outcome] of outcomes.entries()) {
      if (outcome.status !== "complete") return predictProbabilities(model, inputs, denseProduct);
      probabilities.data.set(outcome.result.data, piece * size * probabilities.columns);
    }
    return probabilities;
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
  probabilities: Matrix,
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
  return new Fitter(
    setting,
    await openEvaluator(task, { workers, queue, onNotice }),
    queue === undefined,
    record,
  );
}
