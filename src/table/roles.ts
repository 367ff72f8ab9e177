import type { Label } from "../core/labels.js";
import { counted } from "../core/wording.js";
import type { Cells, ColumnType } from "../predict/table.js";
import { cellAt } from "./cells.js";
import { meansNoQuantity, readQuantity } from "./quantities.js";

export interface Verdict {
  readonly type: ColumnType;
  readonly reason: string;
}

/** In fewer rows than this, values that all differ say little. */
const enoughRows = 20;

const idName = /(^| )(id|uuid|guid|identifier)$|^id |^(customer|user|passenger|patient|order|row|client)id$/;
const counterName =
  /^(#|n|no|nr|num|row|rows|rownames|index|idx|obs|s no|sr no|sl no|serial|unnamed 0|index level 0|column1)$/;
const serialName = / (number|no|nr|num|key|code|ref|#)$|^(key|ref|phone|account)$/;
const measureName =
  /(^| )(x|t|age|year|month|week|day|days|hour|time|dose|depth|distance|size|score|value|rank)( |$)/;
const dateName = /(^| )date( |$)/;
const proseName = /(^| )(comments?|notes?|remarks?|description|review|feedback|message|text)$/;

/** "customerID" and "Customer_Id" are both "customer id". */
function wordsOf(name: string): string {
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/[^\p{L}\d#]+/gu, " ");
  return spaced.trim().toLowerCase();
}

/** Whether each number is one more than the last, passing over a few gaps. */
function countsRows(numbers: Float64Array, start: number): boolean {
  let gaps = 0;
  return numbers.every(
    (number, row) => number === start + row || (Number.isNaN(number) && ++gaps < numbers.length / 10),
  );
}

/** The share of numbers that differ, if all could be ids; and whether they look handed out rather than measured. */
function serialTraits(numbers: Float64Array): { distinctShare: number; looksIssued: boolean } {
  const present = numbers.filter((number) => !Number.isNaN(number));
  if (!present.every((number) => Number.isInteger(number) && number >= 0))
    return { distinctShare: 0, looksIssued: false };
  const sorted = present.toSorted();
  const [least, most] = [sorted[0], sorted[sorted.length - 1]];
  const isDense = most - least < 3 * sorted.length;
  const hasFixedLength = least >= 1e6 && String(least).length === String(most).length;
  return {
    distinctShare: sorted.filter((number, index) => number !== sorted[index - 1]).length / sorted.length,
    looksIssued: isDense || hasFixedLength,
  };
}

/**
 * Whole numbers are an id only if they count the rows, or if both their name and their values say so.
 * `start` is what the first row would hold if they did count the rows.
 */
export function numericId(name: string, allNumbers: () => Float64Array, start: number): Verdict | undefined {
  const words = wordsOf(name);
  const isNamedId = idName.test(words);
  const isNamedCounter = counterName.test(words);
  const isNamed = isNamedId || isNamedCounter || serialName.test(words);
  const mayCount = (start === 0 || start === 1) && !measureName.test(words);
  if (!isNamed && !mayCount) return undefined;
  const numbers = allNumbers();
  if (numbers.length < (isNamedId || isNamedCounter ? 4 : enoughRows)) return undefined;
  if (mayCount && countsRows(numbers, start)) return { type: "id", reason: "it numbers the rows" };
  if (!isNamed) return undefined;
  const { distinctShare, looksIssued } = serialTraits(numbers);
  const isId = isNamedId ? distinctShare > 0.5 : distinctShare > 0.98 && looksIssued;
  return isId
    ? { type: "id", reason: "it is named like an id, and its whole numbers seldom repeat" }
    : undefined;
}

/** Whether a column is named like a date and starts with numbers that spell one: 20240131, or a spreadsheet's 45322. */
export function holdsDayNumbers(name: string, cells: Cells): boolean {
  if (!dateName.test(wordsOf(name))) return false;
  const first = Array.from(cells.codes.subarray(0, 200), (_, row) => cellAt(cells, row)).filter(
    (cell) => !meansNoQuantity(cell),
  );
  const isDayNumber = (cell: Label) => Number(cell) > 0 && !Number.isNaN(readQuantity(cell, "date", {}));
  return first.length > 0 && first.every(isDayNumber);
}

function meanWords({ values }: Cells): number {
  const sample = values.slice(1, 201);
  return (
    sample.reduce<number>((words, value) => words + String(value).trim().split(/\s+/).length, 0) /
    sample.length
  );
}

/** Text is an id or free text, and not a category, when its values seldom repeat. */
export function unrepeatedText(
  name: string,
  cells: Cells,
  distinct: number,
  present: number,
): Verdict | undefined {
  const words = wordsOf(name);
  const share = distinct / present;
  const isLarge = present >= enoughRows;
  const length = meanWords(cells);
  if (length >= 4 && distinct > 3 && ((isLarge && share > 0.5) || (proseName.test(words) && share > 0.1)))
    return { type: "text", reason: "it holds free text" };
  if (!(isLarge && share > 0.9) && !(idName.test(words) && distinct > 3 && share > 0.5)) return undefined;
  const reason = `${counted(distinct, "different value")} in ${counted(present, "row")}`;
  return { type: length >= 2 ? "text" : "id", reason: `it has ${reason}` };
}
