import type { Matrix } from "../core/matrix.js";
import type { Interval } from "../metrics/interval.js";
import type { Predictions } from "../metrics/predictions.js";
import type { Metric, Scores } from "../metrics/table.js";
import type { ModelData } from "../predict/model-file.js";

export type Params = Readonly<Record<string, unknown>>;

export type MetricFacts = Pick<Metric, "name" | "key" | "title" | "direction">;

/** The model's results on rows that nothing was fitted or chosen on. */
export interface TestResults extends Pick<Predictions, "labels" | "probabilities" | "weights" | "predicted"> {
  /** The number of outer folds, if these are all the rows, each predicted by a search that never saw it. */
  readonly nested?: number;
  /** The score by the report's metric. */
  readonly score: number;
  readonly interval?: Interval;
  readonly scores: Scores;
  /** Simple models on the same rows and by the same metric. */
  readonly baselines: { readonly majority: number; readonly logistic?: number };
}

/** One line of a logbook. */
export interface GenerationScores {
  readonly generation: number;
  readonly min: number;
  readonly mean: number;
  readonly max: number;
}

export interface ReportTrial {
  readonly family: string;
  readonly status: "complete" | "pruned" | "failed";
  readonly score?: number | null;
  readonly params: Params;
}

/** What a search found. Every score here is a selection score, by `metric`. */
export interface SearchResults {
  readonly metric: MetricFacts;
  /** The selection score of the saved model. */
  readonly score: number;
  /** How candidates were scored, such as "5-fold cross-validation". */
  readonly validation: string;
  readonly logbook: readonly GenerationScores[];
  readonly trials: readonly ReportTrial[];
  readonly leaderboard: readonly {
    readonly family: string;
    readonly defaultScore?: number | null;
    readonly tunedScore?: number | null;
  }[];
  readonly paretoFront?: readonly {
    readonly family: string;
    readonly score: number;
    readonly size: number;
  }[];
}

/** A network's training loss by epoch, and its validation scores if it stopped early. */
export interface LossCurves {
  readonly lossCurve: readonly number[];
  readonly validationScores?: readonly number[] | null;
}

/** All that a report shows. A section whose data is absent is left out. */
export interface ReportData {
  /** The name of the table, such as its file's. */
  readonly source?: string;
  readonly target: string;
  /** Gives the classes, the decision rule, the members, the columns, and a tree to draw if a member is one. */
  readonly model: ModelData;
  /** The metric of the verdict, the baselines and the importances. */
  readonly metric: MetricFacts;
  /** The rows that the model learned from: its inputs before any encoder, and their classes. */
  readonly training: { readonly inputs: Matrix; readonly labels: Int32Array };
  readonly test?: TestResults;
  readonly search?: SearchResults;
  /** How much worse the metric gets when each column is shuffled; positive is worse. */
  readonly importances?: readonly { readonly column: string; readonly importance: number }[];
  /** Of a network in the model. */
  readonly curves?: LossCurves;
  /** What was done to the data, as sentences. */
  readonly notices: readonly string[];
  readonly seconds: number;
  /** The words of the command that repeats the run, unquoted. */
  readonly command?: readonly string[];
}
