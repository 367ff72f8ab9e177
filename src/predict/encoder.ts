import * as v from "valibot";
import { type Matrix, zeroMatrix } from "../core/matrix.js";
import { ensure, ensureFinite } from "./damage.js";
import { packed } from "./packed.js";
import { remember } from "./remember.js";
import { byKind, count, finite, positive } from "./schemas.js";

/** Each step reads one input. `fill` is its feature where the input is missing; without one that is NaN. */
export type EncoderStep =
  /** (x - center) / scale, bent smoothly to stay within `limit` of 0 if there is one. */
  | { kind: "number"; input: number; center: number; scale: number; limit?: number; fill?: number }
  /** 1 where the input is missing. */
  | { kind: "missing"; input: number }
  /** One feature for each of the first `count` levels. */
  | { kind: "oneHot"; input: number; count: number }
  /** A value for each level. A level that has none counts as missing. */
  | { kind: "lookup"; input: number; values: Float64Array; fill?: number }
  /** A value for each hour, weekday or month: `values[floor(x / unit) mod values.length]`. */
  | { kind: "cycle"; input: number; unit: number; values: Float64Array; fill?: number };

/** The steps that turn a model's inputs into the features that a body takes. */
export type Encoder = readonly EncoderStep[];

const maxFeatures = 100_000;

const input = count;
const fill = v.optional(finite);
const values = packed(Float64Array);

export const encoderSchema: v.GenericSchema<unknown, Encoder> = v.array(
  byKind({
    number: { input, center: finite, scale: positive, limit: v.optional(positive), fill },
    missing: { input },
    oneHot: { input, count },
    lookup: { input, values, fill },
    cycle: { input, unit: positive, values, fill },
  }),
);

export const stepWidth = (step: EncoderStep): number => (step.kind === "oneHot" ? step.count : 1);

export const featureCount = (encoder: Encoder): number =>
  encoder.reduce((total, step) => total + stepWidth(step), 0);

/** Whether a feature can be NaN. */
export const leavesGaps = (encoder: Encoder): boolean =>
  encoder.some((step) => step.kind !== "oneHot" && step.kind !== "missing" && step.fill === undefined);

/** Refuses a damaged encoder, and returns how many features it makes. */
export function checkEncoder(encoder: Encoder, inputCount: number): number {
  for (const step of encoder) {
    ensure(step.input < inputCount, "an encoder reads an input that does not exist");
    if ("values" in step) ensureFinite(step.values, "an encoder's values");
    ensure(step.kind !== "cycle" || step.values.length > 0, "an encoder has an empty cycle");
  }
  const width = featureCount(encoder);
  ensure(width <= maxFeatures, "an encoder makes too many features");
  return width;
}

/** Every step goes over a few rows in turn, so that its loop is tight and the rows stay in cache. */
const rowsPerBlock = 64;

type AnyStep = Pick<EncoderStep, "kind" | "input"> &
  Partial<
    Record<"count" | "center" | "scale" | "limit" | "unit" | "fill", number> & { values: Float64Array }
  >;

/** Gives a step the fields of every kind, since engines read objects of one shape quickest. */
function evenOut(step: EncoderStep) {
  const {
    kind,
    input,
    count = 1,
    center = 0,
    scale = 1,
    limit = 0,
    unit = 0,
    values,
    fill = Number.NaN,
  } = step as AnyStep;
  return { kind, input, count, center, scale, limit, unit, values, fill };
}

const planOf = /* @__PURE__ */ remember((encoder: Encoder) => ({
  steps: encoder.map(evenOut),
  width: featureCount(encoder),
}));

/** The features of all rows, or of the given ones. */
export function applyEncoder(
  encoder: Encoder,
  inputs: Matrix,
  rows?: ArrayLike<number>,
  newMatrix = zeroMatrix,
): Matrix {
  const { steps, width } = planOf(encoder);
  const features = newMatrix(rows?.length ?? inputs.rows, width);
  for (let first = 0; first < features.rows; first += rowsPerBlock) {
    const end = Math.min(features.rows, first + rowsPerBlock);
    features.data.fill(0, first * width, end * width);
    for (let step = 0, feature = 0; step < steps.length; feature += steps[step++].count)
      writeStep(steps[step], inputs, rows, first, end, features, feature);
  }
  return features;
}

function writeStep(
  { kind, input, count, center, scale, limit, unit, values, fill }: ReturnType<typeof evenOut>,
  { data: cells, columns }: Matrix,
  rows: ArrayLike<number> | undefined,
  first: number,
  end: number,
  { data, columns: width }: Matrix,
  feature: number,
): void {
  for (let row = first, at = first * width + feature; row < end; row++, at += width) {
    let value = cells[(rows ? rows[row] : row) * columns + input];
    if (kind === "oneHot") {
      if (value >= 0 && value < count) data[at + (value | 0)] = 1;
      continue;
    }
    if (kind === "number") value = bend((value - center) / scale, limit);
    else if (values)
      value = lookUp(values, kind === "cycle" ? wrap(Math.floor(value / unit), values.length) : value);
    else value = +Number.isNaN(value);
    data[at] = Number.isNaN(value) ? fill : value;
  }
}

const lookUp = (values: Float64Array, position: number) =>
  position >= 0 && position < values.length ? values[position | 0] : Number.NaN;

const wrap = (value: number, length: number) => value - length * Math.floor(value / length);

function bend(value: number, limit: number): number {
  if (limit === 0) return value;
  const square = value * value;
  return square === Infinity ? Math.sign(value) * limit : (value * limit) / Math.sqrt(limit * limit + square);
}
