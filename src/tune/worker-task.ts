import type { Matrix } from "../core/matrix.js";
import type { Runner } from "../evolve/evaluator.js";
import { denseProduct } from "../models/product.js";
import { predictProbabilities } from "../predict/blend.js";
import type { FitData, FitResult, Job, PredictionJob } from "./fitting/job.js";
import { createTuneRunner } from "./runner.js";

/** All that a worker does for `tune` and `train`. */
export function createTuneTask(data: FitData): Runner<Job | PredictionJob, FitResult | Matrix> {
  const fit = createTuneRunner(data);
  return (job, keepAlive) =>
    "model" in job ? predictProbabilities(job.model, job.inputs, denseProduct) : fit(job, keepAlive);
}
