import { deriveSeed } from "../core/random.js";
import { type Metric, metrics } from "../metrics/table.js";
import { withDefaults } from "../models/families.js";
import type { Fit } from "../models/family.js";
import { checkMemory } from "../models/learner.js";
import type { Encoder } from "../predict/encoder.js";
import { createFoldCache, type PreparedFold } from "./fitting/fold-cache.js";
import type { Curves, FitData, FitResult, Fitted, Job } from "./fitting/job.js";
import { predictValidation, selectionScore } from "./fitting/score-fit.js";

function fittedOf(fit: Fit<object>, encoder: Encoder): Fitted {
  const body = fit.body();
  const { lossCurve, validationScores }: Partial<Curves> = body.kind === "network" ? fit.details() : {};
  // The encoder stays in use here, and a result's arrays may be moved to another thread.
  return { encoder: structuredClone(encoder), body, curves: lossCurve && { lossCurve, validationScores } };
}

/** Jobs come fold by fold, and looking a fold up takes as long as growing a small tree. */
function rememberLast(foldFor: (job: Job) => PreparedFold): typeof foldFor {
  let last: { job: Job; fold: PreparedFold } | undefined;
  return (job) => {
    const { family, fold, rows, keep } = last?.job ?? job;
    if (last && family === job.family && fold === job.fold && rows === job.rows && keep === job.keep)
      return last.fold;
    // A look-up that fails may have released the last fold.
    last = undefined;
    last = { job, fold: foldFor(job) };
    return last.fold;
  };
}

/** Looking at the clock and for a signal costs as much as a small tree, so it waits for this much work. */
const workPerSignOfLife = 2e5;

/** The worker's side of `tune` and `train`: fits one candidate to one fold, and scores it. */
export function createTuneRunner(data: FitData): (job: Job, keepAlive: () => void) => FitResult {
  const { problem, splits, metric, costs } = data;
  const { positive } = problem;
  const foldFor = rememberLast(createFoldCache(data));
  // Candidates share their fold's seed, so that relatives share the most work and differ by their genes alone.
  const seeds = splits.map((_, fold) => deriveSeed(data.seed, "fold", fold));
  return (job, keepAlive) => {
    const { family, encoder, shape, validation, prepared } = foldFor(job);
    const options = withDefaults(family, job.params);
    if (job.params.seed === undefined) options.seed = job.fold === undefined ? data.seed : seeds[job.fold];
    checkMemory(family, options, shape);
    let work = 0;
    let signalled = 0;
    const fit = prepared.fit(options, (spent) => {
      work += spent;
      if (work - signalled < workPerSignOfLife) return;
      signalled = work;
      keepAlive();
    });
    const parts = job.detailed && fittedOf(fit, encoder);
    const { size, rounds } = fit;
    if (!validation) return { score: Number.NaN, logLoss: Number.NaN, work, size, rounds, parts };
    let probabilities = parts && predictValidation(fit, validation);
    const scoreRows = (by: Metric) => {
      probabilities ??= predictValidation(fit, validation);
      const { labels, weights } = validation;
      return selectionScore(by, { labels, weights, probabilities, positive, costs });
    };
    const logLoss = fit.validationScore?.("log-loss") ?? scoreRows(metrics["log-loss"]);
    const score =
      metric === "log-loss"
        ? logLoss
        : (fit.validationScore?.(metric, positive) ?? scoreRows(metrics[metric]));
    const result = { score, logLoss, work, size, rounds };
    return parts ? { ...result, probabilities, parts } : result;
  };
}
