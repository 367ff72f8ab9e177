import { clockText, dateText, shortened } from "../core/wording.js";
import { type EncoderStep, stepWidth } from "../predict/encoder.js";
import type { Input } from "../predict/inputs.js";
import { quoted } from "./format.js";

/** One of a tree's features, and where it comes from. */
export interface Feature {
  readonly step: EncoderStep;
  /** Its place among the step's features. */
  readonly offset: number;
  readonly input: Input;
}

export function featuresOf(encoder: readonly EncoderStep[], inputs: readonly Input[]): Feature[] {
  return encoder.flatMap((step) =>
    Array.from({ length: stepWidth(step) }, (_, offset) => ({ step, offset, input: inputs[step.input] })),
  );
}

const mostLevels = 4;
const cycles: Record<number, readonly [unit: string, names: readonly string[]]> = {
  7: ["weekday", "Mon Tue Wed Thu Fri Sat Sun".split(" ")],
  12: ["month", "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ")],
  24: ["hour", Array.from({ length: 24 }, (_, hour) => `${hour}:00`)],
};

function anyOf(levels: readonly string[]): string {
  const shown = levels.slice(0, mostLevels).map((level) => quoted(shortened(level, 40)));
  const hidden = levels.length - shown.length;
  return shown.join(", ") + (hidden > 0 ? ` or ${hidden} more` : "");
}

/** With enough digits to place the threshold within the column's range, whatever its offset. */
function quantity(value: number, input: Input): string {
  if (input.kind === "category") return String(value);
  if (input.kind === "date") return dateText(value, (input.resolution ?? 1) < 86_400);
  if (input.clock) return clockText(value);
  const offsetDigits = Math.max(0, Math.ceil(Math.log10(Math.abs(value) / (input.max - input.min || 1))));
  return String(Number(value.toPrecision(Math.min(16, 5 + offsetDigits))));
}

/** What the rows on one side of a split have in common, in the table's own terms. Missing values are not covered. */
export function condition({ step, offset, input }: Feature, threshold: number, isLeft: boolean): string {
  const name = shortened(input.name, 40);
  const levels = input.kind === "category" ? input.levels : [];
  if (step.kind === "missing") return `${name} is ${isLeft ? "known" : "missing"}`;
  if (step.kind === "oneHot") return `${name} is ${isLeft ? "not " : ""}${anyOf([levels[offset]])}`;
  if (step.kind === "number") {
    const value = threshold * step.scale + step.center;
    const isPastEveryValue = input.kind !== "category" && value >= input.max;
    if (isPastEveryValue) return `${name} is ${isLeft ? "known" : "missing"}`;
    return `${name} ${isLeft ? "≤" : ">"} ${quantity(value, input)}`;
  }
  if (step.kind === "cycle") {
    const [unit, names] = cycles[step.values.length];
    const last = Math.min(names.length - 1, Math.floor(threshold));
    return `${name}: the ${unit} is ${isLeft ? "up to" : "after"} ${names[last]}`;
  }
  const chosen = levels.filter((_, level) => step.values[level] <= threshold === isLeft);
  return `${name} is ${anyOf(chosen) || "missing"}`;
}
