import * as v from "valibot";
import { type Matrix, zeroMatrix } from "../core/matrix.js";
import { ensure } from "./damage.js";
import { count, finite } from "./packed.js";

export const encoderSchema = v.array(
  v.object({ kind: v.literal("number"), input: count, center: finite, scale: finite }),
);

/** The steps that turn a model's inputs into the features that a body takes. */
export type Encoder = v.InferOutput<typeof encoderSchema>;

/** Refuses a damaged encoder, and returns how many features it makes. */
export function checkEncoder(encoder: Encoder, inputCount: number): number {
  for (const step of encoder) ensure(step.input < inputCount && step.scale > 0, "an encoder cannot be used");
  return encoder.length;
}

export function applyEncoder(encoder: Encoder, { data, rows, columns }: Matrix): Matrix {
  const features = zeroMatrix(rows, encoder.length);
  for (const [feature, { input, center, scale }] of encoder.entries()) {
    for (let row = 0; row < rows; row++) {
      features.data[row * encoder.length + feature] = (data[row * columns + input] - center) / scale;
    }
  }
  return features;
}
