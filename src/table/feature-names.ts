import type { Encoder, EncoderStep } from "../predict/encoder.js";
import type { Input } from "../predict/inputs.js";

const cycleNames: Record<number, string> = { 24: "hour", 7: "weekday, Monday = 0", 12: "month, January = 0" };

function stepNames(step: EncoderStep, input: Input): string[] {
  const { name } = input;
  const levels = input.kind === "category" ? input.levels : [];
  if (step.kind === "missing") return [`${name} is missing`];
  if (step.kind === "oneHot") return levels.slice(0, step.count).map((level) => `${name} = ${level}`);
  if (step.kind === "cycle") return [`${name} (${cycleNames[step.values.length]})`];
  if (step.kind === "number") return [name];
  if (levels.length === 2) return [`${name} = ${levels[1]}`];
  return [step.values.every((value, level) => value === level) ? name : `${name} (class rate)`];
}

/** A name for each feature that an encoder makes. One such as "plan = basic" is 1 where it holds, else 0. */
export function featureNames(encoder: Encoder, inputs: readonly Input[]): string[] {
  return encoder.flatMap((step) => stepNames(step, inputs[step.input]));
}
