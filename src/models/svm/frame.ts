import { InputError } from "../../core/errors.js";
import type { Matrix } from "../../core/matrix.js";
import type { SvmOptions } from "./options.js";

/** Where points are measured from, and in what unit. */
export interface Frame {
  readonly center: Float64Array;
  readonly scale: number;
}

/** What is known of the training rows before any options. */
export interface Spread {
  readonly center: Float64Array;
  /** The variance of all cells together, as scikit-learn's gamma takes it. */
  readonly variance: number;
  /** The root of the summed squares of all cells about the centre: no row lies further out. */
  readonly reach: number;
  /** How many columns of a row differ from the centre, on average. */
  readonly activeColumns: number;
}

const sampledRows = 63;

/** Squares of values beyond this leave single precision. */
const largestValue = 1e17;

/**
 * Each column's median over a sample of rows. Any centre among the data gives the same machine, and this one
 * turns most of a one-hot column into zeros, which cost nothing.
 */
function centerOf({ data, rows, columns }: Matrix): Float64Array {
  const sample = new Float64Array(Math.min(rows, sampledRows));
  return new Float64Array(columns).map((_, column) => {
    for (let index = 0; index < sample.length; index++) {
      sample[index] = data[Math.floor((index * rows) / sample.length) * columns + column];
    }
    return sample.sort()[sample.length >> 1];
  });
}

export function spreadOf(features: Matrix): Spread {
  const { data, rows, columns } = features;
  const center = centerOf(features);
  const origin = center.reduce((total, value) => total + value / columns, 0);
  let total = 0;
  let squares = 0;
  let centredSquares = 0;
  let active = 0;
  for (let start = 0; start < data.length; start += columns) {
    for (let column = 0; column < columns; column++) {
      const shifted = data[start + column] - origin;
      const centred = data[start + column] - center[column];
      total += shifted;
      squares += shifted * shifted;
      centredSquares += centred * centred;
      active += +(centred !== 0);
    }
  }
  const variance = squares / data.length - (total / data.length) ** 2;
  return { center, variance, reach: Math.sqrt(centredSquares), activeColumns: active / rows };
}

function gammaOf({ gamma }: SvmOptions, { center, variance }: Spread): number {
  if (gamma === "auto") return 1 / center.length;
  if (gamma === "scale") return variance > 0 ? 1 / (center.length * variance) : 1;
  return gamma;
}

/** The frame in which the radial kernel is exp(-distance²). */
export function frameOf(options: SvmOptions, spread: Spread): Frame {
  const scale = options.kernel === "linear" ? 1 : Math.sqrt(gammaOf(options, spread));
  if (spread.reach * scale < largestValue) return { center: spread.center, scale };
  throw new InputError(
    `svm cannot fit columns that spread as far as ${spread.reach.toPrecision(2)} with these options. Standardise the columns.`,
  );
}
