import type { Matrix } from "../../core/matrix.js";
import { randomStream } from "../../core/random.js";
import type { Scaling } from "../../predict/scaling.js";
import type { MlpOptions } from "./options.js";

/** Where a column's values lie, judged from a sample of the rows. */
export interface Profile {
  readonly median: number;
  /** The interquartile range or, where most values are equal, the whole range. 0 for a constant column. */
  readonly spread: number;
  /** The sample's distinct values, in order. */
  readonly values: Float64Array;
}

interface Input {
  readonly column: number;
  readonly center: number;
  readonly factor: number;
  readonly squeeze: number;
}

export const mostStepsPerColumn = 24;

const sampleSize = (rows: number, columns: number) => Math.min(rows, columns > 200 ? 512 : 2048);

/** The work of `profileColumns`: a pass over the rows, and a sort of each column's sample. */
export const profileWork = (rows: number, columns: number) =>
  columns * (2 * rows + 60 * sampleSize(rows, columns));

const quantile = (sorted: Float64Array, share: number) => sorted[Math.round(share * (sorted.length - 1))];

function columnRanges({ data, rows, columns }: Matrix): Float64Array {
  const lowest = data.slice(0, columns);
  const highest = data.slice(0, columns);
  for (let row = 1, at = columns; row < rows; row++) {
    for (let column = 0; column < columns; column++, at++) {
      if (data[at] < lowest[column]) lowest[column] = data[at];
      if (data[at] > highest[column]) highest[column] = data[at];
    }
  }
  return highest.map((value, column) => value - lowest[column]);
}

export function profileColumns(features: Matrix): Profile[] {
  const { data, rows, columns } = features;
  const random = randomStream(0, "profile");
  const count = sampleSize(rows, columns);
  // One row from each equal stretch: a fixed stride could fall in step with a pattern in the rows' order.
  const starts = Float64Array.from(
    { length: count },
    (_, index) => (Math.floor((index * rows) / count) + random.below(Math.floor(rows / count))) * columns,
  );
  const sample = new Float64Array(count);
  return Array.from(columnRanges(features), (range, column) => {
    for (let index = 0; index < count; index++) sample[index] = data[starts[index] + column];
    sample.sort();
    const median = quantile(sample, 0.5);
    const spread = quantile(sample, 0.75) - quantile(sample, 0.25) || range;
    let distinct = 1;
    for (let index = 1; index < count; index++)
      if (sample[index] !== sample[distinct - 1]) sample[distinct++] = sample[index];
    return { median, spread, values: sample.slice(0, distinct) };
  });
}

const takesSteps = ({ values }: Profile) => values.length > 2;

/** One soft step across each of up to `most` stretches that hold equally many of the distinct values. */
function stepsOf(profile: Profile, column: number, most: number): Input[] {
  const { values } = profile;
  const count = takesSteps(profile) ? Math.min(most, values.length - 1) : 0;
  return Array.from({ length: count }, (_, step) => {
    const [low, middle, high] = [0, 0.5, 1].map((part) => quantile(values, (step + part) / count));
    const center = middle > low && middle < high ? middle : (low + high) / 2;
    return { column, center, factor: 1 / (high - low), squeeze: 2 };
  });
}

/** The inputs that `softClip` and `numericSteps` ask for. */
export function inputScaling(profiles: readonly Profile[], { softClip, numericSteps }: MlpOptions): Scaling {
  const share = Math.floor(numericSteps / profiles.filter(takesSteps).length);
  const inputs = profiles.flatMap((profile, column): Input[] => [
    softClip === null
      ? { column, center: 0, factor: 1, squeeze: 0 }
      : {
          column,
          center: profile.median,
          factor: profile.spread && 1 / profile.spread,
          squeeze: 1 / softClip,
        },
    ...stepsOf(profile, column, Math.min(share, mostStepsPerColumn)),
  ]);
  return {
    columns: Int32Array.from(inputs, ({ column }) => column),
    centers: Float64Array.from(inputs, ({ center }) => center),
    factors: Float64Array.from(inputs, ({ factor }) => factor),
    squeezes: Float32Array.from(inputs, ({ squeeze }) => squeeze),
  };
}
