import * as v from "valibot";
import { type Matrix, zeroMatrix } from "../core/matrix.js";
import { ensure, ensureFinite } from "./damage.js";
import { count, finite, packed } from "./packed.js";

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
const positive = v.pipe(finite, v.gtValue(0));
const values = packed(Float64Array);

export const encoderSchema: v.GenericSchema<unknown, Encoder> = v.array(
  v.variant("kind", [
    v.object({
      kind: v.literal("number"),
      input,
      center: finite,
      scale: positive,
      limit: v.optional(positive),
      fill,
    }),
    v.object({ kind: v.literal("missing"), input }),
    v.object({ kind: v.literal("oneHot"), input, count }),
    v.object({ kind: v.literal("lookup"), input, values, fill }),
    v.object({ kind: v.literal("cycle"), input, unit: positive, values, fill }),
  ]),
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

/** The features of all rows, or of the given ones. */
export function applyEncoder(encoder: Encoder, inputs: Matrix, rows?: ArrayLike<number>): Matrix {
  const features = zeroMatrix(rows?.length ?? inputs.rows, featureCount(encoder));
  const { data, columns } = features;
  for (let first = 0; first < features.rows; first += rowsPerBlock) {
    const count = Math.min(rowsPerBlock, features.rows - first);
    for (let row = 0; row < count; row++)
      rowStarts[row] = (rows ? rows[first + row] : first + row) * inputs.columns;
    let at = first * columns;
    for (const step of encoder) {
      gather(inputs.data, step.input, count);
      writeStep(step, count, data, at, columns);
      at += stepWidth(step);
    }
  }
  return features;
}

/** Where the rows of a block start among the inputs, and their values of one input. */
const rowStarts = new Int32Array(rowsPerBlock);
const block = new Float64Array(rowsPerBlock);

function gather(inputs: Float64Array, input: number, count: number): void {
  for (let row = 0; row < count; row++) block[row] = inputs[rowStarts[row] + input];
}

function writeStep(
  step: EncoderStep,
  count: number,
  features: Float64Array,
  start: number,
  stride: number,
): void {
  if (step.kind === "missing") {
    for (let row = 0; row < count; row++) features[start + row * stride] = +Number.isNaN(block[row]);
  } else if (step.kind === "oneHot") {
    const levels = step.count;
    for (let row = 0; row < count; row++)
      if (block[row] >= 0 && block[row] < levels) features[start + row * stride + (block[row] | 0)] = 1;
  } else {
    if (step.kind === "number") rescale(count, step.center, step.scale, step.limit ?? 0);
    else lookUp(count, step.values, step.kind === "cycle" ? step.unit : 0);
    const fill = +(step.fill ?? Number.NaN);
    for (let row = 0; row < count; row++)
      features[start + row * stride] = Number.isNaN(block[row]) ? fill : block[row];
  }
}

function rescale(count: number, center: number, scale: number, limit: number): void {
  if (center === 0 && scale === 1 && limit === 0) return;
  for (let row = 0; row < count; row++) block[row] = bend((block[row] - center) / scale, limit);
}

function lookUp(count: number, values: Float64Array, unit: number): void {
  const { length } = values;
  for (let row = 0; row < count; row++) {
    const position = unit === 0 ? block[row] : wrap(Math.floor(block[row] / unit), length);
    block[row] = position >= 0 && position < length ? values[position | 0] : Number.NaN;
  }
}

const wrap = (value: number, length: number) => value - length * Math.floor(value / length);

function bend(value: number, limit: number): number {
  if (limit === 0) return value;
  const square = value * value;
  return square === Infinity ? Math.sign(value) * limit : (value * limit) / Math.sqrt(limit * limit + square);
}
