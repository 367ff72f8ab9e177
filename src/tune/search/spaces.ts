import { indices } from "../../core/arrays.js";
import { InputError, messageOf, show } from "../../core/errors.js";
import { resolveOptions } from "../../core/options.js";
import type { Family, Search } from "../../models/family.js";
import { type Gene, type Genes, integer, vector } from "../../space/genes.js";
import { readGene } from "../../space/read.js";
import type { FamilySpace } from "../options.js";
import type { Params } from "../trial.js";

const hasField = <Name extends string>(value: unknown, name: Name): value is Record<Name, unknown> =>
  typeof value === "object" && value !== null && name in value;

/** The values that decide whether an option accepts all that a gene can be. */
function extremes(gene: Gene): readonly unknown[] {
  if (gene.type === "conditional") return extremes(gene.gene);
  if (gene.type === "choice") return gene.values;
  if (gene.type === "vector") return extremes(gene.item).map((value) => Array(gene.length).fill(value));
  return gene.type === "real"
    ? [gene.min, gene.max, gene.min + (gene.max - gene.min) / Math.PI]
    : [gene.min, gene.max];
}

const isVector = (gene: Gene): boolean =>
  gene.type === "conditional" ? isVector(gene.gene) : gene.type === "vector";

function readUserSearch(family: Family, given: FamilySpace, fixed: Params): Search<Params> {
  const space: Record<string, Gene> = {};
  const constants: Record<string, unknown> = {};
  const shares = new Set<string>();
  const toOption = (name: string, gene: unknown) => {
    const value = gene instanceof Float64Array ? Array.from(gene) : gene;
    return shares.has(name) ? { fraction: value } : value;
  };
  for (const [name, entry] of Object.entries(given)) {
    if (hasField(entry, "fraction") && typeof entry.fraction === "object") shares.add(name);
    const gene = shares.has(name) ? (entry as { fraction: unknown }).fraction : entry;
    const isGene = ["type", "min", "max", "values"].some(
      (field) => !Array.isArray(gene) && hasField(gene, field),
    );
    if (isGene) space[name] = readGene(name, gene);
    else if (entry !== undefined) constants[name] = entry;
    for (const value of isGene ? extremes(space[name]) : [gene]) {
      resolveOptions(family.learner, family.options, { [name]: toOption(name, value) });
    }
  }
  if (Object.keys(space).length === 0) {
    throw new InputError('It has no gene. Give one, such as { "type": "integer", "min": 2, "max": 9 }.');
  }
  const converted = Object.keys(space).filter((name) => shares.has(name) || isVector(space[name]));
  const toOptions = (genes: Genes) => {
    const options: Record<string, unknown> = { ...genes };
    for (const name of converted) if (name in genes) options[name] = toOption(name, genes[name]);
    return options;
  };
  return { space, fixed: { ...fixed, ...constants }, portfolio: [], toOptions };
}

/** A user's space for a family, checked against the learner's options. `fixed` holds unless the space says otherwise. */
export function userSearch(family: Family, given: FamilySpace, fixed: Params): Search<Params> {
  try {
    if (typeof given === "object" && given !== null) return readUserSearch(family, given, fixed);
    throw new InputError(`It must be an object of genes, but is ${show(given)}.`);
  } catch (error) {
    throw new InputError(`The space of ${show(family.name)} is wrong. ${messageOf(error)}`);
  }
}

const maskGene = "columns in use";

/** Adds one bit for each input, which says whether to use it. The portfolio starts with all of them. */
export function withFeatureMask(search: Search<Params>, inputCount: number): Search<Params> {
  return {
    space: { ...search.space, [maskGene]: vector(inputCount, integer(0, 1)) },
    fixed: search.fixed,
    portfolio: search.portfolio.map((genes) => ({
      ...genes,
      [maskGene]: new Float64Array(inputCount).fill(1),
    })),
    toOptions: ({ [maskGene]: _, ...genes }) => search.toOptions(genes),
  };
}

/** The inputs that a candidate's mask keeps. With no mask, or an empty one, all are used. */
export function keptInputs(genes: Genes): number[] | undefined {
  const mask = genes[maskGene] as Float64Array | undefined;
  return mask?.includes(1) ? [...indices(mask.length)].filter((input) => mask[input] === 1) : undefined;
}
