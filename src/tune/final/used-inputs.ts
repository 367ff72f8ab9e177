import type { Input } from "../../predict/inputs.js";
import type { ModelData } from "../../predict/model-file.js";

/** The model without the inputs that feature selection left unused, so that predicting does not ask for them. */
export function withUsedInputs(model: ModelData): ModelData {
  const inputs = model.inputs as readonly Input[];
  const used = new Set(model.encoders.flatMap((encoder) => encoder.map(({ input }) => input)));
  const kept = [...inputs.keys()].filter((input) => used.has(input));
  if (kept.length === inputs.length) return model;
  return {
    ...model,
    inputs: kept.map((input) => inputs[input]),
    encoders: model.encoders.map((encoder) =>
      encoder.map((step) => ({ ...step, input: kept.indexOf(step.input) })),
    ),
  };
}
