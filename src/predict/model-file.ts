import * as v from "valibot";
import { InputError } from "../core/errors.js";
import type { Label } from "../core/labels.js";
import { type Body, bodySchema, kindOf } from "./bodies/index.js";
import { damaged, ensure } from "./damage.js";
import { checkEncoder, type Encoder, encoderSchema, leavesGaps } from "./encoder.js";
import { type Input, inputSchema } from "./inputs.js";
import { type Json, pack } from "./packed.js";
import { count, finite, listOf, numberWhere, oneOf, positive, text } from "./schemas.js";

const format = "darwinfit-model";
const formatVersion = 1;

/** One fitted body. `encoder` is a position in the model's encoders; without one the body takes the inputs. */
export interface Part {
  readonly encoder?: number;
  readonly body: Body;
}

/** One learner with one set of options: the mean of its parts (one for each fold, if it is bagged). */
export interface Member {
  readonly family: string;
  readonly params: Readonly<Record<string, unknown>>;
  readonly weight: number;
  /** The power that its probabilities are raised to before they are scaled back to a sum of 1. */
  readonly sharpness?: number;
  readonly parts: readonly Part[];
}

/** A model as data: the weighted mean of its members. */
export interface ModelData<Class extends Label = Label> {
  readonly classes: readonly Class[];
  /** The position of the positive class, if there are two. */
  readonly positive?: number;
  /** The positive class is predicted from this probability up. Without it, the likeliest class is. */
  readonly threshold?: number;
  /** `costs[actual][predicted]`: with it, the class of least expected cost is predicted. */
  readonly costs?: readonly (readonly number[])[];
  /** The name of the column that it predicts. */
  readonly target?: string;
  /** The named columns that the model takes or, if it was fitted to a matrix, their number. */
  readonly inputs: number | readonly Input[];
  readonly encoders: readonly Encoder[];
  readonly members: readonly Member[];
  /** As a member's sharpness, for the mean of all members. */
  readonly sharpness?: number;
}

export type ModelFile = { [key: string]: Json };

const sharpness = v.optional(numberWhere((power) => power >= 0.01 && power <= 20));
const label = v.custom<Label>(
  (value) => typeof value === "string" || typeof value === "boolean" || Number.isFinite(value),
);

const memberSchema = v.object({
  family: text,
  params: v.pipe(
    v.custom<object>((params) => typeof params === "object" && params !== null),
    v.transform((params): Member["params"] => ({ ...params })),
  ),
  weight: positive,
  sharpness,
  parts: listOf(v.object({ encoder: v.optional(count), body: bodySchema }), 1),
});

const modelSchema: v.GenericSchema<unknown, ModelData> = v.object({
  classes: listOf(label, 2),
  positive: v.optional(oneOf(0, 1)),
  threshold: v.optional(numberWhere((probability) => probability >= 0 && probability <= 1)),
  costs: v.optional(v.array(v.array(finite))),
  target: v.optional(text),
  inputs: v.lazy((inputs) => (Array.isArray(inputs) ? v.array(inputSchema) : count)),
  encoders: v.array(encoderSchema),
  members: listOf(memberSchema, 1),
  sharpness,
});

export function inputCount({ inputs }: ModelData): number {
  return typeof inputs === "number" ? inputs : inputs.length;
}

/** The columns of a model that was fitted to a table. */
export function namedInputs({ inputs }: ModelData): readonly Input[] {
  if (typeof inputs !== "number") return inputs;
  throw new InputError(
    "This model was fitted to rows of numbers, and knows no columns. Use one from tune or train.",
  );
}

export function writeModelFile(data: ModelData): ModelFile {
  return { format, version: formatVersion, ...(pack(data) as ModelFile) };
}

/** Checks a parsed model file through and through, so that predicting from it can neither hang nor crash. */
export function readModelFile(file: unknown): ModelData {
  const header = v.safeParse(v.object({ format: oneOf(format), version: count }), file);
  if (!header.success) {
    throw new InputError("This is not a darwinfit model. Give the parsed model.json from a run's folder.");
  }
  const { version } = header.output;
  if (version !== formatVersion) {
    throw new InputError(
      `The model file has format version ${version}, and this darwinfit reads version ${formatVersion}. Upgrade darwinfit.`,
    );
  }
  const parsed = v.safeParse(modelSchema, file, { abortEarly: true });
  if (!parsed.success) throw damaged(`${v.getDotPath(parsed.issues[0])} is missing or wrong`);
  const { classes, costs, threshold, encoders, members } = parsed.output;
  const inputs = inputCount(parsed.output);
  const classCount = classes.length;
  ensure(new Set(classes).size === classCount, "a class is listed twice");
  ensure(threshold === undefined || classCount === 2, "a threshold needs two classes");
  ensure(
    !costs || [costs, ...costs].every((row) => row.length === classCount),
    "the costs do not fit the classes",
  );
  const used = new Set(members.flatMap(({ parts }) => parts.map(({ encoder }) => encoder)));
  ensure(
    encoders.every((_, encoder) => used.has(encoder)),
    "an encoder serves no member",
  );
  const widths = encoders.map((encoder) => checkEncoder(encoder, inputs));
  for (const { encoder, body } of members.flatMap((member) => member.parts)) {
    ensure(encoder === undefined || encoder < widths.length, "a member names an encoder that does not exist");
    const getsGaps =
      encoder === undefined ? typeof parsed.output.inputs !== "number" : leavesGaps(encoders[encoder]);
    ensure(kindOf(body).acceptsMissing || !getsGaps, "missing values reach a member that cannot take them");
    kindOf(body).check(body, { features: encoder === undefined ? inputs : widths[encoder], classCount });
  }
  return parsed.output;
}
