import { InputError, show } from "../core/errors.js";
import type { Random } from "../core/random.js";
import { unknownName } from "../core/suggest.js";
import type { Genes } from "./genes.js";
import { type Field, type Layout, storedValue } from "./layout.js";
import { drawValue, type Slot } from "./slot.js";

/** One number for each slot. A plain array, since copying one is several times quicker than a typed array. */
export type Genome = readonly number[];

/** A new genome. Starting from a fraction makes engines store every genome alike, which keeps loops fast. */
export function buildGenome(slots: readonly Slot[], valueAt: (slot: Slot, at: number) => number): number[] {
  const genome = [0.5];
  for (let at = 0; at < slots.length; at++) genome[at] = valueAt(slots[at], at);
  return genome;
}

/** A uniform draw from the space, on each gene's own scale. */
export function sampleGenome({ slots, blank }: Layout, random: Random): number[] {
  const genome = blank.slice();
  for (let at = 0; at < slots.length; at++) genome[at] = drawValue(slots[at], random);
  return genome;
}

function isActive({ condition }: Field, genome: Genome): boolean {
  return (
    !condition || (condition.stored.includes(genome[condition.on.start]) && isActive(condition.on, genome))
  );
}

const newVector = (length: number) => new Float64Array(length);

/** The active genes by name, sharing no memory with the genome. */
export function decodeGenome({ fields }: Layout, genome: Genome, allocate = newVector): Genes {
  const genes: Genes = {};
  for (let index = 0; index < fields.length; index++) {
    const field = fields[index];
    if (!isActive(field, genome)) continue;
    const { name, gene, start, length } = field;
    if (gene.type === "vector") {
      const values = allocate(length);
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

const scratch = new Float64Array(1);
const scratchWords = new Int32Array(scratch.buffer);

/** The bits of each number in a vector of small whole numbers, which are hashed a word at a time; else 0. */
function packedBits({ slot, length }: Field): number {
  return length > 1 && slot.type === "integer" && slot.max - slot.min < 256
    ? 32 - Math.clz32(slot.max - slot.min)
    : 0;
}

/** Joins `count` small whole numbers into one. */
function pack(genome: Genome, start: number, count: number, bits: number): number {
  let packed = 0;
  for (let at = start, end = start + count; at < end; at++)
    packed = ((packed << bits) + (genome[at] | 0)) | 0;
  return packed;
}

/** A 53-bit hash of the active genes: among 100,000 others, a genome meets its own by chance once in 10^11. */
export function genomeKey({ fields }: Layout, genome: Genome): number {
  const value = scratch;
  const words = scratchWords;
  let first = 0x243f6a88;
  let second = 0x13198a2e;
  for (let index = 0; index < fields.length; index++) {
    const field = fields[index];
    if (!isActive(field, genome)) continue;
    const bits = packedBits(field);
    const stride = bits > 0 ? (31 / bits) | 0 : 1;
    for (let at = field.start, end = at + field.length; at < end; at += stride) {
      value[0] = bits > 0 ? pack(genome, at, Math.min(stride, end - at), bits) : genome[at];
      const low = Math.imul(first ^ words[0], 0x21f0aaad);
      const high = Math.imul(second ^ words[1], 0x735a2d97);
      first = (high >>> 15) ^ (high ^ low);
      second = (low >>> 16) ^ low;
    }
  }
  const high = Math.imul(first, 0x735a2d97) ^ second;
  return (Math.imul(second ^ (high >>> 16), 0x21f0aaad) >>> 11) * 2 ** 32 + ((high ^ (high >>> 15)) >>> 0);
}
