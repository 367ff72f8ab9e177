import { InputError, show } from "../core/errors.js";
import type { ConditionalGene, PlainGene, Space } from "./genes.js";
import { longestGenome, readGene } from "./read.js";
import { createSlot, nearestValue, type Slot, valueCount } from "./slot.js";

/** Where a named gene lies in a genome, and the stored values of another gene that make it active. */
export interface Field {
  readonly name: string;
  readonly gene: PlainGene;
  readonly slot: Slot;
  readonly start: number;
  readonly length: number;
  readonly condition?: { readonly on: Field; readonly stored: readonly number[] };
}

/** A checked space, laid out as one row of numbers. */
export interface Layout {
  readonly fields: readonly Field[];
  readonly slots: readonly Slot[];
  /** A genome's length of fractions. Engines store every copy of it alike, which keeps loops fast. */
  readonly blank: readonly number[];
  /** The number of genomes that differ in an active gene; Infinity if there is a real range. */
  readonly size: number;
}

/** The number that stands for a value in a genome, or undefined if the field cannot hold the value. */
export function storedValue({ gene, slot }: Field, value: unknown): number | undefined {
  if (gene.type !== "choice") {
    return typeof value === "number" && nearestValue(slot, value) === value ? value + 0 : undefined;
  }
  let position = gene.values.findIndex((each) => each === value || Object.is(each, value));
  if (position < 0 && typeof value === "object" && value !== null) {
    position = gene.values.findIndex((each) => JSON.stringify(each) === JSON.stringify(value));
  }
  return position < 0 ? undefined : position;
}

function readCondition(name: string, gene: ConditionalGene, earlier: readonly Field[]): Field["condition"] {
  const subject = `Gene ${show(name)} depends on ${show(gene.on)}`;
  const on = earlier.find((field) => field.name === gene.on);
  if (on?.gene.type !== "choice" && on?.gene.type !== "integer") {
    throw new InputError(`${subject}, which must be a choice, boolean or integer gene that comes before it.`);
  }
  const stored = gene.values.map((value) => {
    const number = storedValue(on, value);
    if (number === undefined) throw new InputError(`${subject} being ${show(value)}, which it never is.`);
    return number;
  });
  return { on, stored };
}

/** The genomes that `group` can form, with the genes that depend on its members. */
function countGenomes(group: readonly Field[], all: readonly Field[]): number {
  return group.reduce((product, field) => {
    const dependents = all.filter(({ condition }) => condition?.on === field);
    let count = valueCount(field.slot) ** field.length;
    for (const value of new Set(dependents.flatMap(({ condition }) => condition?.stored ?? []))) {
      const active = dependents.filter(({ condition }) => condition?.stored.includes(value));
      count += countGenomes(active, all) - 1;
    }
    return product * count;
  }, 1);
}

/** Checks a space, naming any gene at fault. */
export function createLayout(space: Space): Layout {
  if (typeof space !== "object" || space === null || Object.keys(space).length === 0) {
    throw new InputError(
      `space must name at least one gene, as { x: real(0, 1) } does, but is ${show(space)}.`,
    );
  }
  const fields: Field[] = [];
  const slots: Slot[] = [];
  const blank = [0.5];
  for (const [name, given] of Object.entries(space)) {
    const read = readGene(name, given);
    const gene = read.type === "conditional" ? read.gene : read;
    const condition = read.type === "conditional" ? readCondition(name, read, fields) : undefined;
    const slot = createSlot(gene.type === "vector" ? gene.item : gene);
    const length = gene.type === "vector" ? gene.length : 1;
    if (slots.length + length > longestGenome) {
      throw new InputError(
        `With gene ${show(name)}, the space passes the limit of ${longestGenome} numbers.`,
      );
    }
    fields.push({ name, gene, slot, start: slots.length, length, condition });
    for (let item = 0; item < length; item++) slots.push(slot);
  }
  while (blank.length < slots.length) blank.push(0.5);
  const unconditional = fields.filter(({ condition }) => !condition);
  return { fields, slots, blank, size: countGenomes(unconditional, fields) };
}

/**
 * The slots of a space's genomes, for calling an operator by itself.
 * @example gaussianMutation()([0.5, 3], randomStream(0), slotsOf({ x: real(0, 1), n: integer(1, 9) }))
 */
export function slotsOf(space: Space): readonly Slot[] {
  return createLayout(space).slots;
}
