import * as v from "valibot";
import { InputError, show } from "../core/errors.js";
import { aNumber, anInteger, checked } from "../core/options.js";
import { boolean, type Gene, type NumericGene } from "./genes.js";

export const longestGenome = 1_000_000;

/** Wide enough for any use, and narrow enough that no operator's arithmetic overflows. */
const largestBound = 1e150;

const bound = v.union([v.number(), v.nan()]);
const range = { min: bound, max: bound, log: v.optional(v.boolean(), false) };
const numeric = [
  v.strictObject({ type: v.literal("real"), ...range }),
  v.strictObject({ type: v.literal("integer"), ...range }),
] as const;
const values = v.array(v.unknown());
const plain = [
  ...numeric,
  v.strictObject({ type: v.literal("choice"), values }),
  v.strictObject({ type: v.literal("vector"), length: v.number(), item: v.variant("type", numeric) }),
] as const;
const geneSchema = v.variant("type", [
  ...plain,
  v.strictObject({ type: v.literal("conditional"), on: v.string(), values, gene: v.variant("type", plain) }),
  v.strictObject({ type: v.literal("boolean") }),
]);

function checkRange(subject: string, { type, min, max, log }: NumericGene): void {
  const rule = type === "integer" ? anInteger() : aNumber({ min: -largestBound, max: largestBound });
  checked(`${subject}: min`, min, rule);
  checked(`${subject}: max`, max, rule);
  if (min > max) throw new InputError(`${subject}: min (${min}) is above max (${max}). Swap them.`);
  if (log && min <= 0) throw new InputError(`${subject}: a log scale needs a min above 0, but it is ${min}.`);
}

function checkGene(subject: string, gene: Gene): void {
  if ("values" in gene && gene.values.length === 0) {
    throw new InputError(`${subject}: its list of values is empty. Give at least one.`);
  }
  if (gene.type === "conditional") checkGene(subject, gene.gene);
  else if (gene.type === "vector") {
    checked(`${subject}: length`, gene.length, anInteger({ min: 1, max: longestGenome }));
    checkRange(subject, gene.item);
  } else if (gene.type !== "choice") checkRange(subject, gene);
}

/** Checks a gene from code or from JSON, such as `{ "type": "real", "min": 0.1, "max": 10, "log": true }`. */
export function readGene(name: string, given: unknown): Gene {
  const subject = `Gene ${show(name)}`;
  const parsed = v.safeParse(geneSchema, given, { abortEarly: true });
  if (!parsed.success) {
    const field = v.getDotPath(parsed.issues[0]);
    throw new InputError(
      `${subject} is ${show(given)}${field ? `, whose "${field}" is missing or wrong` : ""}. A gene looks like ` +
        '{ "type": "real" or "integer", "min": 1, "max": 9, "log": false } or { "type": "choice", "values": [1, 2] }.',
    );
  }
  const gene = parsed.output.type === "boolean" ? boolean() : parsed.output;
  checkGene(subject, gene);
  return gene;
}
