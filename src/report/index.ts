export type { GenerationScores, LossCurves } from "./data.js";
export { plotDecisionBoundary } from "./plot-boundary.js";
export {
  type LinePlotOptions,
  type PlotOptions,
  plotEvolution,
  plotLearningCurve,
  plotLines,
  plotLoss,
  plotRoc,
} from "./plot-lines.js";
