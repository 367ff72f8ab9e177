export { type ClassificationReport, type ClassScores, classificationReport } from "./class-report.js";
export type { MetricOptions, ScoresLike } from "./inputs.js";
export type { Interval } from "./interval.js";
export * from "./on-labels.js";
export * from "./on-scores.js";
export type { MetricName, Scores } from "./table.js";
