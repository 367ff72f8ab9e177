import { type EncoderStep, stepWidth } from "../predict/encoder.js";
import type { CategoryInput, Input, QuantityInput } from "../predict/inputs.js";
import { seconds } from "./describe-inputs.js";

export type Encoding = "oneHot" | "codes" | "scaled";

/** What decides an encoder's features, before any row is seen. */
export interface EncodingShape {
  readonly inputs: readonly Input[];
  readonly classCount: number;
  readonly encoding: Encoding;
  /** The positions of the inputs to use. Without it, all are. */
  readonly keep?: readonly number[];
}

/** A step that is complete, or one that still has to learn from rows. */
export type PlannedStep =
  | { readonly task: "ready" | "codes"; readonly step: EncoderStep }
  | { readonly task: "standardize"; readonly input: number }
  | { readonly task: "targetRates"; readonly input: number; readonly count: number };

const mostOneHotLevels = 64;
const mostCodes = 255;
/** A category with more levels than fit keeps this many of its commonest beside its class rates. */
const commonLevels = 16;
const leastRowsOfCommonLevel = 30;
const mostRateFeatures = 8;

const ready = (step: EncoderStep): PlannedStep => ({ task: "ready", step });
const positions = (length: number) => Float64Array.from({ length }, (_, position) => position);

function planCategory({ levels, counts }: CategoryInput, input: number, shape: EncodingShape): PlannedStep[] {
  const { encoding, classCount } = shape;
  if (levels.length <= 2) {
    const fill = encoding === "scaled" ? (counts[1] ?? 0) / (counts[0] + counts[1] || 1) : undefined;
    return [ready({ kind: "lookup", input, values: positions(levels.length), fill })];
  }
  const each = (count: number): PlannedStep =>
    encoding === "codes"
      ? { task: "codes", step: { kind: "lookup", input, values: positions(count) } }
      : ready({ kind: "oneHot", input, count });
  if (levels.length <= (encoding === "codes" ? mostCodes : mostOneHotLevels)) return [each(levels.length)];
  const common = counts.slice(0, commonLevels).filter((count) => count >= leastRowsOfCommonLevel).length;
  const count = classCount === 2 ? 1 : Math.min(classCount, mostRateFeatures);
  return [{ task: "targetRates", input, count }, ...(common > 0 ? [each(common)] : [])];
}

/** The hour, weekday and month, where the dates are fine enough to have them and span enough to repeat them. */
function planCycles(
  { min, max, resolution = 1 }: QuantityInput,
  input: number,
  encoding: Encoding,
): PlannedStep[] {
  const cycles = [
    { unit: seconds.hour, length: 24, start: 0 },
    // Time 0 was a Thursday, and weeks start on Monday.
    { unit: seconds.day, length: 7, start: 3 },
    { unit: seconds.month, length: 12, start: 0 },
  ].filter(({ unit, length }) => resolution <= unit && max - min > unit * length);
  return cycles.flatMap(({ unit, length, start }) => {
    const places = positions(length).map((position) => (position + start) % length);
    if (encoding !== "scaled") return [ready({ kind: "cycle", input, unit, values: places })];
    // Two harmonics let a linear model single out a weekend or a season. Rounding hides engines' differences.
    return [1, 2].flatMap((turns) =>
      [Math.sin, Math.cos].map((wave) => {
        const values = places.map(
          (place) => Math.round(1e6 * wave((2 * Math.PI * turns * place) / length)) / 1e6,
        );
        return ready({ kind: "cycle", input, unit, values, fill: 0 });
      }),
    );
  });
}

function planInput(described: Input, input: number, shape: EncodingShape): PlannedStep[] {
  const { encoding } = shape;
  const needsFlag =
    described.missing > 0 &&
    (encoding === "scaled" || (encoding === "oneHot" && described.kind === "category"));
  const flag = needsFlag ? [ready({ kind: "missing", input })] : [];
  if (described.kind === "category") return [...planCategory(described, input, shape), ...flag];
  const number: PlannedStep =
    encoding === "scaled"
      ? { task: "standardize", input }
      : ready({ kind: "number", input, center: 0, scale: 1 });
  return [number, ...(described.kind === "date" ? planCycles(described, input, encoding) : []), ...flag];
}

export function planEncoder(shape: EncodingShape): PlannedStep[] {
  const { inputs, keep = [...inputs.keys()] } = shape;
  return keep.flatMap((input) => planInput(inputs[input], input, shape));
}

export function plannedWidth(planned: PlannedStep): number {
  return planned.task === "targetRates"
    ? planned.count
    : planned.task === "standardize"
      ? 1
      : stepWidth(planned.step);
}

/** The number of features that `fitEncoder` will make, on any rows. */
export function encodedWidth(shape: EncodingShape): number {
  return planEncoder(shape).reduce((width, planned) => width + plannedWidth(planned), 0);
}
