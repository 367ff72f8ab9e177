import { resolveOptions } from "../core/options.js";
import { deriveSeed } from "../core/random.js";
import type { Runner } from "../evolve/evaluator.js";
import type { Predictions } from "../metrics/predictions.js";
import { metrics } from "../metrics/table.js";
import { familyNamed } from "../models/families.js";
import type { Family, Fit } from "../models/family.js";
import { checkMemory } from "../models/learner.js";
import type { Encoder } from "../predict/encoder.js";
import { createFoldCache, type PreparedFold } from "./fitting/fold-cache.js";
import { scoreOnce } from "./fitting/group-scores.js";
import type { Curves, FitData, FitResult, Fitted, Job } from "./fitting/job.js";
import { groupedPredictions, predictValidation, selectionScore } from "./fitting/score-fit.js";

function fittedOf(fit: Fit<object>, encoder: Encoder): Fitted {
  const body = fit.body();
  const { lossCurve, validationScores }: Partial<Curves> = body.kind === "network" ? fit.details() : {};
  // The encoder stays in use here, and a result's arrays may be moved to another thread.
  return { encoder: structuredClone(encoder), body, curves: lossCurve && { lossCurve, validationScores } };
}

/** Jobs come fold by fold, and looking a fold up takes as long as growing a small tree. */
function rememberLast(foldFor: (family: Family, job: Job) => PreparedFold): typeof foldFor {
  let last: { job: Job; fold: PreparedFold } | undefined;
  return (family, job) => {
    const { family: name, fold, rows, keep } = last?.job ?? job;
    if (last && name === job.family && fold === job.fold && rows === job.rows && keep === job.keep)
      return last.fold;
    // A look-up that fails may have released the last fold.
    last = undefined;
    last = { job, fold: foldFor(family, job) };
    return last.fold;
  };
}

/** The worker's side of `tune` and `train`: fits one candidate to one fold, and scores it. */
export function createTuneRunner(data: FitData): Runner<Job, FitResult> {
  const { problem, splits, costs } = data;
  const foldFor = rememberLast(createFoldCache(data));
  // Candidates share their fold's seed, so that relatives share the most work and differ by their genes alone.
  const seeds = splits.map((_, fold) => deriveSeed(data.seed, "fold", fold));
  const scoreRows = ({ labels, weights, probabilities }: Predictions) => {
    const predictions = { labels, weights, probabilities, positive: problem.positive, costs };
    const logLoss = metrics["log-loss"].score(predictions);
    const score = data.metric === "log-loss" ? logLoss : selectionScore(metrics[data.metric], predictions);
    return { score, logLoss };
  };
  const scoreGroups = scoreOnce((groups) => scoreRows(groupedPredictions(groups)));
  return (job, keepAlive) => {
    const family = familyNamed(job.family);
    const options = resolveOptions(family.learner, family.options, job.params);
    if (job.params.seed === undefined) options.seed = job.fold === undefined ? data.seed : seeds[job.fold];
    const { encoder, shape, validation, prepared } = foldFor(family, job);
    checkMemory(family, options, shape);
    let work = 0;
    const fit = prepared.fit(options, (spent) => {
      work += spent;
      keepAlive();
    });
    const parts = job.detailed && fittedOf(fit, encoder);
    const { size, rounds } = fit;
    if (!validation) return { score: Number.NaN, logLoss: Number.NaN, work, size, rounds, parts };
    if (!parts && fit.validationGroups) {
      const { score, logLoss } = scoreGroups(fit.validationGroups());
      return { score, logLoss, work, size, rounds };
    }
    const probabilities = predictValidation(fit, validation);
    const { score, logLoss } = scoreRows({
      labels: validation.labels,
      weights: validation.weights,
      probabilities,
    });
    const result = { score, logLoss, work, size, rounds };
    return parts ? { ...result, probabilities, parts } : result;
  };
}
