import * as v from "valibot";
import { sum } from "../core/arrays.js";
import { InputError } from "../core/errors.js";
import { classTotals } from "../core/labels.js";
import { anInteger, either, oneOf, option, rule } from "../core/options.js";
import { unknownName } from "../core/suggest.js";
import type { Dataset } from "./dataset.js";

export type ClassWeight = "balanced" | Readonly<Record<string, number>> | null;

const weightByLabel = rule<Readonly<Record<string, number>>>(
  "an object of weights by label",
  v.record(v.string(), v.pipe(v.number(), v.finite(), v.minValue(0))),
);

/** The options that every family has. */
export const commonOptions = {
  classWeight: option(
    either(oneOf(null, "balanced"), weightByLabel),
    null,
    'Multiplies each row\'s weight by that of its class; "balanced" gives every class the same total.',
  ),
  seed: option(anInteger(), 0, "The same seed gives the same model."),
};

export type Labelled = Pick<Dataset, "labels" | "classes" | "weights">;

/** The factor of each class. */
export function classFactors(classWeight: ClassWeight, { labels, classes, weights }: Labelled): Float64Array {
  const factors = new Float64Array(classes.length).fill(1);
  if (classWeight === "balanced") {
    const totals = classTotals(labels, classes.length, weights);
    const fairShare = sum(totals) / totals.filter((total) => total > 0).length;
    return totals.map((total) => (total > 0 ? fairShare / total : 1));
  }
  const names = classes.map(String);
  for (const [name, factor] of Object.entries(classWeight ?? {})) {
    if (!names.includes(name)) throw unknownName("class (in classWeight)", name, names);
    factors[names.indexOf(name)] = factor;
  }
  if (classWeight && !labels.some((label, row) => factors[label] > 0 && weights?.[row] !== 0)) {
    throw new InputError("classWeight leaves every row with a weight of 0.");
  }
  return factors;
}

/** Each row's own weight times that of its class, or undefined where all are 1. */
export function rowWeights(classWeight: ClassWeight, dataset: Labelled): Float64Array | undefined {
  const { labels, weights } = dataset;
  if (classWeight === null) return weights;
  const factors = classFactors(classWeight, dataset);
  const result = new Float64Array(labels.length);
  for (let row = 0; row < labels.length; row++)
    result[row] = factors[labels[row]] * (weights ? weights[row] : 1);
  return result;
}
