import { deviation, indices, take } from "../core/arrays.js";
import { classTotals } from "../core/labels.js";
import type { Matrix } from "../core/matrix.js";
import { applyEncoder, type Encoder, type EncoderStep } from "../predict/encoder.js";
import type { CategoryInput } from "../predict/inputs.js";
import { type EncodingShape, planEncoder, plannedWidth } from "./encoding-plan.js";
import { quantile, sortedSample } from "./sample.js";
import { targetRates } from "./target-rates.js";

export interface EncoderTraining extends EncodingShape {
  /** One column for each input. */
  readonly matrix: Matrix;
  /** The rows of the matrix to learn from. */
  readonly rows: Int32Array;
  /** One label, and one weight, for each row of the matrix. */
  readonly labels: Int32Array;
  readonly weights?: Float64Array;
}

export interface FittedEncoder {
  readonly encoder: Encoder;
  /** The training rows' features. Use these to fit, and not `applyEncoder`'s, whose class rates have seen their labels. */
  readonly features: Matrix;
  readonly categoricalColumns: number[];
}

/** In deviations: a wild value can then swamp neither a network nor a kernel, and usual ones hardly bend. */
const softLimit = 6;

/** The deviation of values that are held between two bounds, in steps that cannot overflow. */
function boundedDeviation(values: Float64Array, low: number, high: number): number {
  if (!(high > low)) return 0;
  const range = high / 2 - low / 2;
  const shares = new Float64Array(values.length);
  for (let at = 0; at < values.length; at++) {
    shares[at] = (Math.min(Math.max(values[at], low), high) / 2 - low / 2) / range;
  }
  return 2 * deviation(shares) * range;
}

/** Centres on the median, and scales by a deviation that the outer 1% on each side cannot inflate. */
function standardize({ matrix: { data, columns }, rows }: EncoderTraining, input: number): EncoderStep {
  const valueAt = (index: number) => data[rows[index] * columns + input];
  const sample = sortedSample(rows.length, valueAt);
  let center = quantile(sample, 0.5);
  let scale = boundedDeviation(sample, quantile(sample, 0.01), quantile(sample, 0.99));
  if (scale === 0) {
    const all = new Float64Array(rows.length)
      .map((_, index) => valueAt(index))
      .filter((value) => !Number.isNaN(value));
    center ??= all[0] ?? 0;
    const [low, high] = [Math.min, Math.max].map((pick) =>
      all.reduce((best, value) => pick(best, value), center),
    );
    scale = boundedDeviation(all, low, high);
  }
  // A column that never varies here teaches nothing, whatever it holds later.
  return { kind: "number", input, center, scale: scale || Number.MAX_VALUE, limit: softLimit, fill: 0 };
}

function classRates(training: EncoderTraining, input: number, count: number) {
  const { matrix, rows, classCount, inputs } = training;
  const levels = rows.map((row) => {
    const level = matrix.data[row * matrix.columns + input];
    return level >= 0 ? level : -1;
  });
  const labels = take(training.labels, rows);
  const weights = training.weights && take(training.weights, rows);
  const totals = classTotals(labels, classCount);
  const commonest =
    classCount === 2 ? [1] : [...indices(classCount)].sort((first, second) => totals[second] - totals[first]);
  const levelCount = (inputs[input] as CategoryInput).levels.length;
  return commonest
    .slice(0, count)
    .map((label) => targetRates({ levels, levelCount, labels, weights }, label));
}

/** Fits an encoder to some rows, in about one pass over them. */
export function fitEncoder(training: EncoderTraining): FittedEncoder {
  const encoder: EncoderStep[] = [];
  const categoricalColumns: number[] = [];
  const crossFitted = new Map<number, Float64Array>();
  let column = 0;
  for (const planned of planEncoder(training)) {
    if (planned.task === "standardize") encoder.push(standardize(training, planned.input));
    else if (planned.task === "targetRates") {
      for (const [offset, { values, ofRows }] of classRates(
        training,
        planned.input,
        planned.count,
      ).entries()) {
        encoder.push({ kind: "lookup", input: planned.input, values, fill: 0 });
        crossFitted.set(column + offset, ofRows);
      }
    } else encoder.push(planned.step);
    if (planned.task === "codes") categoricalColumns.push(column);
    column += plannedWidth(planned);
  }
  const features = applyEncoder(encoder, training.matrix, training.rows);
  for (const [feature, values] of crossFitted) {
    for (let row = 0; row < values.length; row++)
      features.data[row * features.columns + feature] = values[row];
  }
  return { encoder, features, categoricalColumns };
}
