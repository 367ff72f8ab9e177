import { stepWidth } from "../../predict/encoder.js";
import type { Input } from "../../predict/inputs.js";
import type { ModelData } from "../../predict/model-file.js";

/** The inputs that can change a prediction: all that are encoded, less those on which trees never split. */
export function inputsRead({ members, encoders }: ModelData): Set<number> {
  const read = new Set<number>();
  for (const { encoder, body } of members.flatMap(({ parts }) => parts)) {
    const steps = encoders[encoder as number];
    const inputOfFeature = steps.flatMap((step) => Array<number>(stepWidth(step)).fill(step.input));
    const features = "nodes" in body ? new Set(body.nodes.features) : inputOfFeature.keys();
    for (const feature of features) read.add(inputOfFeature[feature]);
  }
  return read;
}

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
