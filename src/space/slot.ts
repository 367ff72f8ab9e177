import type { Random } from "../core/random.js";
import type { ChoiceGene, NumericGene } from "./genes.js";

/** What one number of a genome may be. A choice is stored as the position of its value. */
export interface Slot {
  readonly type: "real" | "integer" | "choice";
  readonly min: number;
  readonly max: number;
  readonly log: boolean;
  /** The range on the scale that operators work on: logarithmic if `log`, half a step wider for whole numbers. */
  readonly low: number;
  readonly high: number;
}

export function createSlot(gene: NumericGene | ChoiceGene): Slot {
  const { min, max, log } =
    gene.type === "choice" ? { min: 0, max: gene.values.length - 1, log: false } : gene;
  const margin = gene.type === "real" ? 0 : 0.5;
  const [low, high] = [min - margin, max + margin].map((end) => (log ? Math.log(end) : end));
  return { type: gene.type, min, max, log, low, high };
}

/** How many values a slot can hold. */
export function valueCount({ type, min, max }: Slot): number {
  return type === "real" && min < max ? Infinity : max - min + 1;
}

/** A value's place on the scale that operators work on. */
export function toScale(slot: Slot, value: number): number {
  return slot.log ? Math.log(value) : value;
}

/** Whether a place on the scale lies in the slot's range. */
export function isWithin({ low, high }: Slot, place: number): boolean {
  return place >= low && place <= high;
}

/** The allowed value that is nearest to `value`; never -0. `Math.round`, `min` and `max` would take twice as long. */
export function nearestValue({ type, min, max }: Slot, value: number): number {
  const rounded = type === "real" ? value + 0 : Math.floor(value) + +(value - Math.floor(value) >= 0.5);
  return rounded < min ? min : rounded > max ? max : rounded;
}

/** The allowed value that is nearest to a place on the scale. */
export function fromScale(slot: Slot, place: number): number {
  return nearestValue(slot, slot.log ? Math.exp(place) : place);
}

export function drawValue(slot: Slot, random: Random): number {
  return fromScale(slot, slot.low + random.uniform() * (slot.high - slot.low));
}

/** A fresh draw that differs from `value` if the slot allows it, so that a slot of two values flips. */
export function drawOtherValue(slot: Slot, value: number, random: Random): number {
  if (slot.type === "real" || slot.min === slot.max) return drawValue(slot, random);
  if (slot.max - slot.min === 1) return value === slot.min ? slot.max : slot.min;
  const drawn = drawValue(slot, random);
  return drawn === value ? drawOtherValue(slot, value, random) : drawn;
}
