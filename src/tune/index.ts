export type { Importance } from "./final/importance.js";
export type { TestScores } from "./final/test-score.js";
export type { CostMetric, CustomMetric, MetricOption, ScoreFunction } from "./objective.js";
export type { EvaluateOptions, FamilySpace, TrainOptions, TuneOptions } from "./options.js";
export type { Recipe } from "./recipe.js";
export type { TrainResult } from "./result.js";
export type { Choice, Progress, Trial } from "./trial.js";
export type { TuneResult } from "./tune.js";
