import { InputError, show } from "../core/errors.js";
import type { Random } from "../core/random.js";
import { unknownName } from "../core/suggest.js";
import type { Genes } from "./genes.js";
import { type Field, type Layout, storedValue } from "./layout.js";
import { drawValue, type Slot } from "./slot.js";
import type { VectorPool } from "./vector-pool.js";

/** One number for each slot. A plain array, since copying one is several times quicker than a typed array. */
export type Genome = readonly number[];

/** A new genome. Starting from a fraction makes engines store every genome alike, which keeps loops fast. */
export function buildGenome(slots: readonly Slot[], valueAt: (slot: Slot, at: number) => number): number[] {
  const genome = [0.5];
  for (let at = 0; at < slots.length; at++) genome[at] = valueAt(slots[at], at);
  return genome;
}

/** A copy that is stored as `buildGenome` stores one, wherever the numbers came from. */
export function toGenome(numbers: readonly number[]): number[] {
  const genome = [0.5];
  for (let at = 0; at < numbers.length; at++) genome[at] = numbers[at];
  return genome;
}

/** A uniform draw from the space, on each gene's own scale. */
export function sampleGenome({ slots, blank }: Layout, random: Random): number[] {
  const genome = blank.slice();
  for (let at = 0; at < slots.length; at++) genome[at] = drawValue(slots[at], random);
  return genome;
}

export function isActive({ condition }: Field, genome: Genome): boolean {
  return (
    !condition || (condition.stored.includes(genome[condition.on.start]) && isActive(condition.on, genome))
  );
}

/** The active genes by name, sharing no memory with the genome. */
export function decodeGenome({ fields }: Layout, genome: Genome, pool?: VectorPool): Genes {
  const genes: Genes = {};
  for (let index = 0; index < fields.length; index++) {
    const field = fields[index];
    if (!isActive(field, genome)) continue;
    const { name, gene, start, length } = field;
    if (gene.type === "vector") {
      const values = pool ? pool.take(length) : new Float64Array(length);
      if (length === genome.length) values.set(genome);
      else for (let item = 0; item < length; item++) values[item] = genome[start + item];
      genes[name] = values;
    } else genes[name] = gene.type === "choice" ? gene.values[genome[start]] : genome[start];
  }
  return genes;
}

function allowedValues({ gene, slot, length }: Field): string {
  if (gene.type === "choice") return `one of ${show(gene.values)}`;
  const range = `${slot.type === "integer" ? "a whole number" : "a number"} from ${slot.min} to ${slot.max}`;
  return gene.type === "vector" ? `a list of ${length}, each ${range}` : range;
}

/** The genome of given genes, which are checked; `subject` names them in an error. Inactive genes are drawn. */
export function encodeGenes(layout: Layout, genes: Partial<Genes>, subject: string, random: Random): Genome {
  const names = layout.fields.map(({ name }) => name);
  const stranger = Object.keys(genes).find((name) => !names.includes(name));
  if (stranger !== undefined) throw unknownName(`gene (in ${subject})`, stranger, names);
  const genome = sampleGenome(layout, random);
  for (const field of layout.fields) {
    const given = genes[field.name];
    if (given === undefined && !isActive(field, genome)) continue;
    const values = field.gene.type === "vector" ? Array.from((given ?? []) as ArrayLike<unknown>) : [given];
    for (let item = 0; item < field.length; item++) {
      const stored = storedValue(field, values[item]);
      if (stored === undefined || values.length !== field.length) {
        const shown = show(field.gene.type === "vector" ? values : given);
        throw new InputError(
          `${subject}: gene ${show(field.name)} must be ${allowedValues(field)}, but is ${shown}.`,
        );
      }
      genome[field.start + item] = stored;
    }
  }
  return genome;
}
