import type { Matrix } from "../core/matrix.js";
import type { Declaration } from "../core/options.js";
import type { Body } from "../predict/bodies/index.js";
import type { Genes, Space } from "../space/genes.js";
import type { DataShape, Dataset } from "./dataset.js";

/**
 * Reports work done. A unit is about a nanosecond of one fast core, but is computed from counts alone: never from
 * a clock, nor from what a cache held. A fit calls it at least every 50 ms or so; it throws to cut the fit off.
 */
export type Spend = (work: number) => void;

/** One fit. Read it before the next fit of the same `Prepared`: its methods may look at shared memory. */
export interface Fit<Details> {
  body(): Body;
  /** What a fitted model shows beside its predictions, such as importances or a loss curve. */
  details(): Details;
  /** The number of nodes, weights or support vector values. */
  readonly size: number;
  /** The rounds or epochs that early stopping kept. */
  readonly rounds?: number;
  /** Probabilities for the validation rows, where the fit has them sooner than `body` would give them. */
  validationProbabilities?(): Matrix;
  /** Their score by the built-in metric of this name, if the fit has a shorter way to it than its probabilities. */
  validationScore?(metric: string, positive?: number): number | undefined;
}

/** Data that has been sorted, binned or narrowed once, for any number of fits. */
export interface Prepared<Options, Details> {
  /** The result depends on the data and the options only, never on earlier fits. */
  fit(options: Options, spend: Spend): Fit<Details>;
  /** Lets the next `prepare` reuse the memory. */
  release(): void;
}

/** How `tune` searches a family. */
export interface Search<Options, Of extends Space = Space> {
  readonly space: Of;
  /** Options of every candidate. With the learner's defaults, they make the family's default candidate. */
  readonly fixed: Partial<Options>;
  /** Good, varied points of the space to start from, the best value for their cost first. */
  readonly portfolio: readonly Genes<Of>[];
  toOptions(genes: Genes<Of>): Partial<Options>;
}

/** A kind of learner. All that the library, the command line and the docs know of it is declared here. */
export interface Family<Options = Record<string, unknown>, Details extends object = object> {
  /** Its name on the command line and in files. */
  readonly name: string;
  /** The name of its function in the library. */
  readonly learner: string;
  /**
   * How a table's columns reach it. "oneHot": numbers as they are, with missing values. "codes": the same, with
   * each category as one column of codes. "scaled": one-hot, with numbers filled in and standardised.
   */
  readonly encoding: "oneHot" | "codes" | "scaled";
  readonly options: Declaration<Options>;
  search(shape: DataShape): Search<Options>;
  /** The expected cost of one fit, `prepare` included: work as `Spend` counts it, and peak memory. */
  estimate(options: Options, shape: DataShape): { readonly work: number; readonly bytes: number };
  /** Given `validation`, early stopping watches those rows and holds none out of `training`. */
  prepare(training: Dataset, validation?: Dataset): Prepared<Options, Details>;
  /** The options that run a set number of rounds, to refit on all rows what early stopping found on folds. */
  withRounds?(rounds: number): Partial<Options>;
}
