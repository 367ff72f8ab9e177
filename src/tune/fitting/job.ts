import type { Matrix } from "../../core/matrix.js";
import type { Split } from "../../core/stratify.js";
import type { metrics } from "../../metrics/table.js";
import type { Body } from "../../predict/bodies/index.js";
import type { Encoder } from "../../predict/encoder.js";
import type { ModelData } from "../../predict/model-file.js";
import type { Problem } from "../problem/problem.js";
import type { Params } from "../trial.js";

/** What each worker is sent once. */
export interface FitData {
  readonly problem: Problem;
  readonly splits: readonly Split[];
  readonly seed: number;
  readonly metric: keyof typeof metrics;
  readonly costs?: readonly (readonly number[])[];
}

/** A learner with its options, and the inputs that it uses if not all. */
export interface Candidate {
  readonly family: string;
  readonly params: Params;
  readonly keep?: readonly number[];
}

/** The rows of a fit. */
export interface Stage {
  /** A position in `splits`. Without one, all rows are learned from and nothing is scored. */
  readonly fold?: number;
  /** Learns from a sample of at most this many rows. */
  readonly rows?: number;
}

/** One fit. */
export interface Job extends Candidate, Stage {
  /** Returns the probabilities and the fitted model as well as the score. */
  readonly detailed?: true;
}

/** Each candidate on each stage, as one job. The result has a list of `FitResult`s for each candidate. */
export interface Bundle {
  readonly stages: readonly Stage[];
  readonly candidates: readonly Candidate[];
}

/** Rows for a finished model to predict. The result is their probabilities. */
export interface PredictionJob {
  readonly model: ModelData;
  readonly inputs: Matrix;
}

export interface Curves {
  readonly lossCurve: readonly number[];
  readonly validationScores?: readonly number[];
}

export interface Fitted {
  readonly encoder: Encoder;
  readonly body: Body;
  readonly curves?: Curves;
}

export interface FitResult {
  /** NaN where the fold's rows leave the metric undefined. */
  readonly score: number;
  readonly logLoss: number;
  readonly work: number;
  readonly size: number;
  readonly rounds?: number;
  /** For the fold's validation rows. */
  readonly probabilities?: Matrix;
  /** Absent from a result that was replayed from a journal. */
  readonly parts?: Fitted;
}
