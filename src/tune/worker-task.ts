import type { Matrix } from "../core/matrix.js";
import type { Runner } from "../evolve/evaluator.js";
import { denseProduct } from "../models/product.js";
import { predictProbabilities } from "../predict/blend.js";
import type { Bundle, FitData, FitResult, Job, PredictionJob } from "./fitting/job.js";
import { createTuneRunner } from "./runner.js";

function fitBundle({ stages, candidates }: Bundle, fit: (job: Job) => FitResult): FitResult[][] {
  const results = candidates.map((): FitResult[] => []);
  for (const { fold, rows } of stages) {
    candidates.forEach(({ family, params, keep }, index) => {
      results[index].push(fit({ family, params, keep, fold, rows }));
    });
  }
  return results;
}

/** All that a worker does for `tune` and `train`. */
export function createTuneTask(
  data: FitData,
): Runner<Job | Bundle | PredictionJob, FitResult | FitResult[][] | Matrix> {
  const fit = createTuneRunner(data);
  return (job, keepAlive) => {
    if ("model" in job) return predictProbabilities(job.model, job.inputs, denseProduct);
    return "stages" in job ? fitBundle(job, (each) => fit(each, keepAlive)) : fit(job, keepAlive);
  };
}
