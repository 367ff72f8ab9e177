import { InputError, show } from "../core/errors.js";
import { classTotals, type Label, maxClasses } from "../core/labels.js";
import { unknownName } from "../core/suggest.js";
import { counted, listed } from "../core/wording.js";
import type { Column } from "../predict/table.js";
import { levelMatcher } from "../predict/values/match.js";
import { isMissingMarker, truthOf } from "../predict/values/text.js";
import { countValues, withoutNumbers } from "./cells.js";
import { numbersOf } from "./columns.js";
import { findLevels, type Level, levelPositions } from "./levels.js";

export interface Labels {
  /** Each row's position among the classes, or -1 if it has no label. */
  readonly labels: Int32Array;
  readonly notices: string[];
}

/** Up to this many different numbers pass for classes without question. */
const fewClasses = 20;

function unlabelledNotice(name: string, labels: Int32Array): string[] {
  const count = labels.reduce((total, label) => total + +(label < 0), 0);
  return count > 0 ? [`Left out ${counted(count, "row")} with no label in column ${show(name)}.`] : [];
}

/** Classes repeat; measurements have fractions, or many values that occur once. */
function looksContinuous(column: Column, levels: readonly Level[]): boolean {
  if (!column.quantities || column.isChosen) return false;
  const singles = levels.filter(({ rows }) => rows === 1).length;
  const hasFractions = numbersOf(column).some((number) => number % 1 > 0 || number % 1 < 0);
  if (levels.length > fewClasses) return hasFractions || singles > levels.length / 5;
  return hasFractions && levels.length > 4 && singles > levels.length / 2;
}

function checkClasses(column: Column, levels: readonly Level[]): void {
  const subject = `The target column ${show(column.name)}`;
  if (levels.length === 0) throw new InputError(`${subject} has no labels. Choose another column.`);
  if (levels.length === 1) {
    const advice = column.missing > 0 ? " An empty cell is no label: if it means no, write that in." : "";
    throw new InputError(
      `${subject} has only one class, ${show(levels[0].label)}; at least two are needed.${advice}`,
    );
  }
  if (looksContinuous(column, levels)) {
    throw new InputError(
      `${subject} looks continuous: it has ${counted(levels.length, "different value")}. That is regression, and darwinfit predicts classes. ` +
        `Group the values into ranges or, if they are classes, give --type ${show(`${column.name}=category`)} (types in the library).`,
    );
  }
  if (levels.length > maxClasses)
    throw new InputError(
      `${subject} has ${counted(levels.length, "class", "classes")}, and the limit is ${maxClasses}. Merge the rare ones.`,
    );
  if (
    !column.isChosen &&
    levels.length > fewClasses &&
    levels.length > 0.9 * (column.cells.codes.length - column.missing)
  )
    throw new InputError(`${subject} has a different value in nearly every row. Choose a column of classes.`);
}

/** Reads a column as the target: its classes in ascending order, as the data spells them. */
export function readTarget(column: Column): Labels & { readonly classes: Label[] } {
  const found = findLevels(column.cells);
  checkClasses(column, found.levels);
  const labels = levelPositions(found);
  const notices = unlabelledNotice(column.name, labels);
  if (column.type === "number" && found.levels.length > fewClasses) {
    notices.push(
      `Each of the ${found.levels.length} numbers in column ${show(column.name)} is taken as a class. If it is a measurement, group it into ranges.`,
    );
  }
  return { classes: found.levels.map(({ label }) => label), labels, notices };
}

/** Of two classes, the one that reads as yes, true or 1; else the rarer. */
export function defaultPositive(classes: readonly Label[], labels: Int32Array): number {
  const [first, second] = classes.map((label) => truthOf(String(label).replace(/^['"+]+|['"]$/g, "")) === 1);
  if (first !== second) return first ? 0 : 1;
  const totals = classTotals(
    labels.filter((label) => label >= 0),
    2,
  );
  return totals[0] < totals[1] ? 0 : 1;
}

/** A label's position among the classes, however it is spelled. */
export function findClass(classes: readonly Label[], label: Label): number {
  const position = levelMatcher(classes)(label);
  if (position < 0) throw unknownName("class", String(label), classes.map(String));
  return position;
}

/** Reads another table's labels as known classes. Rows of any other class get -1 too, with a notice. */
export function matchLabels(column: Column, classes: readonly Label[]): Labels {
  const cells = withoutNumbers(column.cells);
  const positions = cells.values.map(levelMatcher(classes));
  const labels = new Int32Array(cells.codes).map((code) => positions[code]);
  const isUnknown = cells.values.map((value, code) => positions[code] < 0 && !isMissingMarker(value));
  const unknown = cells.values.filter((_, code) => isUnknown[code]);
  if (labels.every((label) => label < 0)) {
    const found = unknown.length > 0 ? `holds ${listed(unknown)}` : "has no labels";
    throw new InputError(
      `Column ${show(column.name)} ${found}, but the model's classes are ${listed(classes)}.`,
    );
  }
  const notices = unlabelledNotice(
    column.name,
    labels.filter((_, row) => !isUnknown[cells.codes[row]]),
  );
  if (unknown.length > 0) {
    const rows = countValues(cells).reduce((total, count, code) => total + (isUnknown[code] ? count : 0), 0);
    notices.push(
      `Left out ${counted(rows, "row")} of a class that the model does not have: ${listed(unknown)}.`,
    );
  }
  return { labels, notices };
}
