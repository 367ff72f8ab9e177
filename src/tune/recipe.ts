import * as v from "valibot";
import { InputError, show } from "../core/errors.js";
import { resolveOptions } from "../core/options.js";
import { metricNames } from "../metrics/table.js";
import { familyNamed } from "../models/families.js";
import type { Choice } from "./trial.js";

const names = v.array(v.string());
const name = v.optional(v.string());

const recipeSchema = v.object({
  version: v.literal(1),
  target: v.string(),
  positive: v.optional(v.union([v.string(), v.number(), v.boolean()])),
  /** Absent where it was a function. */
  metric: v.optional(
    v.union([
      v.picklist(metricNames),
      v.object({ costs: v.record(v.string(), v.record(v.string(), v.number())) }),
    ]),
  ),
  weight: name,
  group: name,
  orderBy: name,
  keep: v.optional(names),
  /** The features. */
  columns: names,
  /** How many folds each member was fitted to. With 0, it was fitted once and nothing was chosen on held-out rows. */
  folds: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(100)),
  single: v.boolean(),
  members: v.pipe(
    v.array(
      v.object({
        family: v.string(),
        params: v.record(v.string(), v.unknown()),
        columns: v.optional(names),
        weight: v.pipe(v.number(), v.finite(), v.gtValue(0)),
      }),
    ),
    v.minLength(1),
  ),
});

/** What a run found, without what it learned: enough to fit the same kind of model to other rows. */
export type Recipe = v.InferOutput<typeof recipeSchema>;

export function checkChoice({ family, params }: Choice): void {
  const { learner, options } = familyNamed(family);
  resolveOptions(learner, options, params);
}

export function readRecipe(given: unknown): Recipe {
  const parsed = v.safeParse(recipeSchema, given, { abortEarly: true });
  if (!parsed.success) {
    const field = v.getDotPath(parsed.issues[0]) ?? "recipe";
    throw new InputError(
      `The recipe is damaged, or from a later darwinfit: ${show(field)} is missing or wrong.`,
    );
  }
  parsed.output.members.forEach(checkChoice);
  return parsed.output;
}

export type Method = Pick<Recipe, "members" | "folds" | "single">;
