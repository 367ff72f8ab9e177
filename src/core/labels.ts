import { InputError, show } from "./errors.js";

export type Label = string | number | boolean;

export const maxClasses = 1000;

export function compareLabels(first: Label, second: Label): number {
  if (typeof first !== typeof second) return typeof first < typeof second ? -1 : 1;
  return first < second ? -1 : first > second ? 1 : 0;
}

/** The distinct labels in ascending order, and each row's position among them. */
export function encodeLabels<Class extends Label>(
  given: ArrayLike<Class>,
): { classes: Class[]; labels: Int32Array } {
  if (typeof given !== "object" || given?.length === undefined) {
    throw new InputError(`The labels must be an array, but are ${show(given)}.`);
  }
  const firstSeen = new Map<Class, number>();
  const codeOf = (label: Class, row: number) => {
    const code = firstSeen.get(label);
    if (code !== undefined) return code;
    if (typeof label !== "string" && typeof label !== "boolean" && !Number.isFinite(label)) {
      throw new InputError(`The label of row ${row} is ${show(label)}; use strings, numbers or booleans.`);
    }
    return firstSeen.set(label, firstSeen.size).size - 1;
  };
  // Most labels are small whole numbers, for which a table is several times quicker than the map.
  const codeOfByte = new Int32Array(256).fill(-1);
  const labels = new Int32Array(given.length);
  for (let row = 0; row < given.length; row++) {
    const label = given[row];
    if (typeof label === "number" && (label & 255) === label) {
      if (codeOfByte[label] < 0) codeOfByte[label] = codeOf(label, row);
      labels[row] = codeOfByte[label];
    } else labels[row] = codeOf(label, row);
  }
  const classes = [...firstSeen.keys()].sort(compareLabels);
  const position = new Int32Array(classes.length);
  for (const [index, label] of classes.entries()) position[firstSeen.get(label) as number] = index;
  for (let row = 0; row < labels.length; row++) labels[row] = position[labels[row]];
  return { classes, labels };
}

/** The number of rows in each class, or their total weight. */
export function classTotals(labels: Int32Array, classCount: number, weights?: Float64Array): Float64Array {
  const totals = new Float64Array(classCount);
  for (let row = 0; row < labels.length; row++) totals[labels[row]] += weights ? weights[row] : 1;
  return totals;
}

/** Checks a caller's row weights: one for each row, none negative, not all zero. */
export function toWeights(given: ArrayLike<number> | undefined, rows: number): Float64Array | undefined {
  if (given === undefined) return undefined;
  if (given.length !== rows) throw new InputError(`There are ${rows} rows but ${given.length} weights.`);
  for (let row = 0; row < rows; row++) {
    if (!Number.isFinite(given[row]) || given[row] < 0) {
      throw new InputError(
        `The weight of row ${row} is ${show(given[row])}; it must be a number of 0 or more.`,
      );
    }
  }
  const weights = Float64Array.from(given);
  if (weights.every((weight) => weight === 0)) throw new InputError("Every row has a weight of 0.");
  return weights;
}

export const isFractional = (label: Label): boolean => typeof label === "number" && !Number.isInteger(label);
