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

/** Steps with every field set and one shape, which the engine reads far faster than five shapes. */
function flatten(step: EncoderStep) {
  const all: Partial<Record<"center" | "scale" | "limit" | "unit" | "fill", number>> & {
    input: number;
    values?: Float64Array;
  } = step;
  const { center = 0, scale = 1, limit = 0, unit = 1, fill = Number.NaN, values = noValues } = all;
  return {
    kind: step.kind,
    input: step.input,
    width: stepWidth(step),
    center,
    scale,
    limit,
    unit,
    fill,
    values,
  };
}

const noValues = new Float64Array(0);
const flattened = new WeakMap<Encoder, ReturnType<typeof flatten>[]>();

/** The features of all rows, or of the given ones. */
export function applyEncoder(encoder: Encoder, inputs: Matrix, rows?: ArrayLike<number>): Matrix {
  const steps = flattened.get(encoder) ?? encoder.map(flatten);
  flattened.set(encoder, steps);
  const features = zeroMatrix(
    rows?.length ?? inputs.rows,
    steps.reduce((total, { width }) => total + width, 0),
  );
  for (let row = 0; row < features.rows; row++) {
    encodeRow(
      steps,
      inputs.data,
      (rows ? rows[row] : row) * inputs.columns,
      features.data,
      row * features.columns,
    );
  }
  return features;
}

function encodeRow(
  steps: ReturnType<typeof flatten>[],
  inputs: Float64Array,
  start: number,
  features: Float64Array,
  firstFeature: number,
): void {
  for (let index = 0, at = firstFeature; index < steps.length; at += steps[index++].width) {
    const step = steps[index];
    const { kind, values } = step;
    const value = inputs[start + step.input];
    if (kind === "oneHot") {
      if (value >= 0 && value < step.width) features[at + (value | 0)] = 1;
    } else if (kind === "missing") features[at] = +Number.isNaN(value);
    else if (Number.isNaN(value)) features[at] = step.fill;
    else if (kind === "number") features[at] = bend((value - step.center) / step.scale, step.limit);
    else if (kind === "lookup")
      features[at] = value >= 0 && value < values.length ? values[value | 0] : step.fill;
    else
      features[at] =
        values[((Math.floor(value / step.unit) % values.length) + values.length) % values.length];
  }
}

function bend(value: number, limit: number): number {
  if (limit === 0) return value;
  const ratio = value / limit;
  return Math.abs(ratio) > 1e9 ? Math.sign(ratio) * limit : value / Math.sqrt(1 + ratio * ratio);
}
