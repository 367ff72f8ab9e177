import { sum } from "../core/arrays.js";
import type { Label } from "../core/labels.js";
import type { Cells, Quantities, Style } from "../predict/table.js";
import { parseClock, readClock } from "../predict/values/clock.js";
import { type DateOrder, parseDate, readDate } from "../predict/values/date.js";
import { type DecimalMark, parseNumber, readNumber, symbol } from "../predict/values/number.js";
import { fold, isMissingMarker } from "../predict/values/text.js";

/** A style is settled long before this many values have spoken for it. */
const enoughVotes = 30;
const missingAmongNumbers = /^([-–—.*_]+|none|nil|nat|missing|unknown|undefined|n\.?[ad]\.?)$/;

export const meansNoQuantity = (value: Label) =>
  isMissingMarker(value) || missingAmongNumbers.test(fold(value));

/** What values show of a choice between two styles, and the position of one that reads differently in each. */
interface Evidence<Choice> {
  readonly choice?: Choice;
  readonly ambiguous?: number;
}

function weigh<Choice>(
  values: readonly Label[],
  choices: readonly [Choice, Choice],
  parse: (text: string, choice: Choice) => number,
  mayDiffer: RegExp,
): Evidence<Choice> {
  const votes = [0, 0];
  let ambiguous: number | undefined;
  for (let code = 0, unreadable = 0; code < values.length && sum(votes) + unreadable < enoughVotes; code++) {
    const value = values[code];
    if (typeof value !== "string" || !mayDiffer.test(value)) continue;
    const [first, second] = choices.map((choice) => parse(value, choice));
    if (Number.isNaN(first) !== Number.isNaN(second)) votes[Number.isNaN(first) ? 1 : 0]++;
    else if (Number.isNaN(first)) unreadable++;
    else if (first !== second) ambiguous ??= code;
  }
  return { choice: votes[0] === votes[1] ? undefined : choices[votes[0] > votes[1] ? 0 : 1], ambiguous };
}

export const decimalEvidence = (values: readonly Label[]) =>
  weigh<DecimalMark>(values, ["point", "comma"], parseNumber, /[.,]/);

export const dateOrderEvidence = (values: readonly Label[]) =>
  weigh<DateOrder>(values, ["dmy", "mdy"], parseDate, /^\D*\d\d?[-/. ]+\d\d?[-/. ]/);

/** What cells may spell. Times on a clock become numbers of seconds. */
export type Notation = Quantities["kind"] | "clock";

export function readQuantity(value: Label, kind: Notation, style: Style): number {
  if (kind === "clock") return readClock(String(value));
  if (kind === "date") return readDate(String(value), style.dateOrder ?? "dmy");
  return typeof value === "string" ? readNumber(value, style.decimal) : Number(value);
}

/** Whether text spells a number or a date in any style. */
export function isQuantity(value: Label): boolean {
  return !Number.isNaN(readQuantity(value, "number", {})) || !Number.isNaN(readQuantity(value, "date", {}));
}

/** Whether most of a column's first values are times on a clock. */
export function holdsTimes({ values }: Cells): boolean {
  const first = values.slice(0, enoughVotes).filter((value) => !meansNoQuantity(value));
  return first.filter((value) => parseClock(String(value)) >= 0).length > first.length / 2;
}

const unitOf = {
  number: (text: string) => symbol.exec(text.trim())?.[0],
  date: () => undefined,
  // Beside 1:02:03, 59:30 may be in minutes or in hours, and 45 in either.
  clock: (text: string) => (text === "0" ? undefined : text.split(":").length),
};

/** The numbers of 500 g and 1 kg, or of $5 and €5, cannot be compared. */
function mixesUnits(cells: Cells, numbers: Float64Array, kind: Notation): boolean {
  const units = new Set<unknown>();
  for (const [code, value] of cells.values.entries()) {
    const unit = Number.isNaN(numbers[code]) ? undefined : unitOf[kind](String(value));
    if (unit !== undefined && units.add(unit).size > 1) return true;
  }
  return false;
}

/**
 * Reads a column as numbers, dates or times if it is one but for a few stray words. A word that is as common as the
 * column's few numbers, such as the "3+" of 0, 1, 2, 3+, makes it a category.
 */
export function tryQuantities(cells: Cells, counts: Int32Array, kind: Notation): Float64Array | undefined {
  const plainRows = cells.codes.length - sum(counts);
  if (kind !== "number" && plainRows > 0) return undefined;
  if (kind === "clock" && !holdsTimes(cells)) return undefined;
  const values = new Float64Array(counts.length);
  const good = { rows: plainRows, distinct: 0 };
  const stray = { rows: 0, distinct: 0 };
  for (const [code, value] of cells.values.entries()) {
    values[code] = typeof value === "boolean" ? Number.NaN : readQuantity(value, kind, {});
    if (Number.isNaN(values[code]) && meansNoQuantity(value)) continue;
    const tally = Number.isNaN(values[code]) ? stray : good;
    tally.rows += counts[code];
    tally.distinct++;
    if (stray.distinct > 100 && stray.distinct > good.distinct + plainRows) return undefined;
  }
  if (good.rows === 0 || mixesUnits(cells, values, kind)) return undefined;
  if (stray.rows === 0) return values;
  const distinct = good.distinct + new Set(cells.numbers?.subarray(0, 10_000)).size;
  const isRare = stray.rows <= Math.max(good.rows / 100, 2) || stray.rows < 3 * stray.distinct;
  const areFew = stray.rows <= Math.max(good.rows / 9, Math.min(2, good.rows / 3));
  const fits = distinct > 20 ? areFew || stray.distinct <= 3 : areFew && isRare;
  return fits ? values : undefined;
}

/** For values that are mostly numbers, their decimal mark, or "" if they do not show it yet. */
export function plainDecimalMark(values: readonly Label[], areNumbers: boolean): "." | "," | "" | undefined {
  const sample = values.slice(-32);
  const numbers = sample.filter((value) => !Number.isNaN(readQuantity(value, "number", {})));
  if (!areNumbers && numbers.length < 0.8 * sample.length) return undefined;
  const { choice } = decimalEvidence(values);
  return choice === "point" ? "." : choice === "comma" ? "," : "";
}
