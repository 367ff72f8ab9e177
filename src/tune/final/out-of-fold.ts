import { mean, take } from "../../core/arrays.js";
import { type Matrix, zeroMatrix } from "../../core/matrix.js";
import { macroAverage, type Predictions } from "../../metrics/predictions.js";
import { bestThreshold } from "../../metrics/threshold.js";
import { sharpen } from "../../predict/blend.js";
import { heldOutPredictions, type Setting } from "../fitting/fitter.js";
import { selectionScore, usesThreshold } from "../fitting/score-fit.js";
import type { Entry } from "../search/entry.js";
import { type Contender, greedyBlend } from "./greedy.js";
import { fitSharpness } from "./sharpness.js";

/** An entry's place in the final model. */
export interface Pick {
  readonly entry: Entry;
  readonly weight: number;
}

/** What out-of-fold predictions settle about a model, besides its members. */
export interface Calibration {
  /** One for each pick. */
  readonly memberSharpness: readonly number[];
  readonly sharpness: number;
  readonly threshold?: number;
  /** The selection score, as a mean over the folds. */
  readonly score: number;
}

/** The share of the log loss that any member must take off, and the further share for each million of its size. */
const [basePrice, sizePrice] = [0.0001, 0.012];

/** The rows that candidates are validated on, fold after fold, and all that is chosen on them. */
export class OutOfFold {
  readonly #setting: Setting;
  readonly #folds: readonly Int32Array[];
  readonly #rows: Int32Array;
  /** Scaled to a mean of 1. */
  readonly #rowWeights: Float64Array | undefined;
  readonly #contenders = new WeakMap<Entry, Contender & { sharpness: number }>();

  constructor(setting: Setting, foldCount: number) {
    this.#setting = setting;
    this.#folds = setting.splits.slice(0, foldCount).map(({ test }) => test);
    this.#rows = Int32Array.from(this.#folds.flatMap((rows) => [...rows]));
    const weights = setting.problem.weights && take(setting.problem.weights, this.#rows);
    const scale = weights ? mean(weights) : 1;
    this.#rowWeights = weights?.map((weight) => weight / scale);
  }

  /** The blend of least log loss among entries that have their probabilities. */
  blend(entries: readonly Entry[]): { picks: Pick[]; logLoss: number } {
    const { weights, logLoss } = greedyBlend(
      entries.map((entry) => this.#contender(entry)),
      this.#rowWeights,
    );
    const picks = entries
      .map((entry, index) => ({ entry, weight: weights[index] }))
      .filter(({ weight }) => weight > 0);
    return { picks: picks.sort((first, second) => second.weight - first.weight), logLoss };
  }

  /** With `sharpens` off, probabilities stay as the learners give them. */
  calibrate(picks: readonly Pick[], sharpens: boolean): Calibration {
    const { metric } = this.#setting.objective;
    const memberSharpness = picks.map(({ entry }) => (sharpens ? this.#contender(entry).sharpness : 1));
    const blend = zeroMatrix(this.#rows.length, this.#setting.problem.classes.length);
    for (const [index, { entry, weight }] of picks.entries()) {
      const { data } = sharpen(this.#probabilities(entry), memberSharpness[index]);
      for (let at = 0; at < data.length; at++) blend.data[at] += weight * data[at];
    }
    const predictions = this.#predictions(blend);
    const sharpness = picks.length > 1 ? fitSharpness(predictions) : 1;
    sharpen(blend, sharpness);
    let end = 0;
    const scores = this.#folds.map((rows) => {
      const data = blend.data.subarray(end, end + rows.length * blend.columns);
      end += data.length;
      const probabilities = { data, rows: rows.length, columns: blend.columns };
      return selectionScore(metric, heldOutPredictions(this.#setting, rows, probabilities));
    });
    const threshold = usesThreshold(metric, blend.columns)
      ? bestThreshold(metric, predictions).threshold
      : undefined;
    return { memberSharpness, sharpness, threshold, score: macroAverage(scores) };
  }

  #predictions(probabilities: Matrix): Predictions {
    return heldOutPredictions(this.#setting, this.#rows, probabilities);
  }

  #probabilities({ folds = [] }: Entry): Matrix {
    const all = zeroMatrix(this.#rows.length, this.#setting.problem.classes.length);
    let end = 0;
    for (const { data } of folds.flatMap(({ probabilities }) => probabilities ?? [])) {
      all.data.set(data, end);
      end += data.length;
    }
    return all;
  }

  #contender(entry: Entry): Contender & { sharpness: number } {
    let contender = this.#contenders.get(entry);
    if (!contender) {
      const predictions = this.#predictions(this.#probabilities(entry));
      const sharpness = fitSharpness(predictions);
      const { data, columns } = sharpen(predictions.probabilities, sharpness);
      const likelihoods = new Float64Array(this.#rows.length);
      for (let row = 0; row < likelihoods.length; row++)
        likelihoods[row] = data[row * columns + predictions.labels[row]] + 1e-12;
      contender = {
        likelihoods,
        sharpness,
        price: basePrice + (sizePrice * entry.size * this.#folds.length) / 1e6,
      };
      this.#contenders.set(entry, contender);
    }
    return contender;
  }
}
