import { InputError } from "../../core/errors.js";
import type { Label } from "../../core/labels.js";
import { type MatrixLike, toMatrix } from "../../core/matrix.js";
import { kindOf } from "../../predict/bodies/index.js";
import { applyEncoder } from "../../predict/encoder.js";
import { createModel, modelData } from "../../predict/model.js";
import type { FitOptions, Learner } from "../learner.js";
import { denseProduct } from "../product.js";
import { encoderOf, type Scaler } from "./scaler.js";

const misuse = () =>
  new InputError("pipeline takes one scaler and then one learner, as in pipeline(standardScaler(), mlp()).");

/**
 * A learner that scales its inputs first. The scaling is fitted to the training rows alone and becomes part of the
 * model, which takes unscaled rows, saves and loads like any other, and keeps details such as `lossCurve`.
 *
 * @example
 * pipeline(standardScaler(), mlp({ hiddenLayerSizes: [16, 8] })).fit(X, y).predict(X);
 */
export function pipeline<Details extends object>(
  scaler: Scaler,
  learner: Learner<Details>,
): Learner<Details> {
  if (scaler?.kind !== "scaler" || typeof learner?.fit !== "function" || "kind" in learner) throw misuse();
  return {
    fit<Class extends Label>(X: MatrixLike, y: ArrayLike<Class>, options?: FitOptions) {
      const inputs = toMatrix(X);
      const encoder = encoderOf(scaler.fit(inputs, options));
      const inner = learner.fit(applyEncoder(encoder, inputs), y, options);
      const data = modelData(inner);
      if (data?.encoders.length !== 0) throw misuse();
      const members = data.members.map((member) => ({
        ...member,
        parts: member.parts.map(({ body }) => ({ encoder: 0, body })),
      }));
      // A model file may not pass gaps to a learner that cannot take them, though predicting refuses them first.
      const { acceptsMissing } = kindOf(members[0].parts[0].body);
      const stored = acceptsMissing ? encoder : encoder.map((step) => ({ ...step, fill: 0 }));
      return createModel<Class, Details>({ ...data, encoders: [stored], members }, denseProduct, inner);
    },
  };
}
