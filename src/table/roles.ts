import { counted } from "../core/wording.js";
import type { Cells, ColumnType } from "../predict/table.js";

export interface Verdict {
  readonly type: ColumnType;
  readonly reason: string;
}

/** In fewer rows than this, values that all differ say little. */
const enoughRows = 20;

const idName = /(^| )(id|uuid|guid|identifier)$|^id |^(customer|user|passenger|patient|order|row|client)id$/;
const counterName =
  /^(#|n|no|nr|num|row|rows|rownames|index|idx|obs|s no|sr no|sl no|serial|unnamed 0|index level 0)$/;
const serialName = / (number|no|nr|num|key|code|ref|#)$|^(key|ref|phone|account)$/;
const measureName =
  /(^| )(x|t|age|year|month|week|day|days|hour|time|dose|depth|distance|size|score|value|rank)( |$)/;
const proseName = /(^| )(comments?|notes?|remarks?|description|review|feedback|message|text)$/;

/** "customerID" and "Customer_Id" are both "customer id". */
function wordsOf(name: string): string {
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/[^\p{L}\d#]+/gu, " ");
  return spaced.trim().toLowerCase();
}

function rises(numbers: Float64Array, isStep: (step: number) => boolean): boolean {
  let last = Number.NaN;
  let gaps = 0;
  for (const number of numbers) {
    if (Number.isNaN(number)) gaps++;
    else if (!Number.isNaN(last) && !isStep((number - last) / (gaps + 1))) return false;
    else [last, gaps] = [number, 0];
  }
  return true;
}

/** Whole numbers are an id only if they count the rows, or if both their name and their values say so. */
export function numericId(
  name: string,
  allNumbers: () => Float64Array,
  firstNumber: number,
): Verdict | undefined {
  const words = wordsOf(name);
  const isNamedId = idName.test(words);
  const isNamedCounter = counterName.test(words) || name === "column1";
  const mayCount = (firstNumber === 0 || firstNumber === 1) && !measureName.test(words);
  if (!isNamedId && !isNamedCounter && !mayCount && !serialName.test(words)) return undefined;
  const numbers = allNumbers();
  const isLongEnough = numbers.length >= (isNamedId || isNamedCounter ? 4 : enoughRows);
  if (!isLongEnough) return undefined;
  const present = () => numbers.filter((number) => !Number.isNaN(number));
  if (mayCount && rises(numbers, (step) => step === 1) && present().length > 0.9 * numbers.length)
    return { type: "id", reason: "it numbers the rows" };
  if (!isNamedId && !isNamedCounter && !serialName.test(words)) return undefined;
  const sorted = present().sort();
  if (!sorted.every(Number.isInteger) || sorted[0] < 0) return undefined;
  const distinctShare = sorted.filter((number, index) => number !== sorted[index - 1]).length / sorted.length;
  const [least, most] = [sorted[0], sorted[sorted.length - 1]];
  const looksIssued =
    most - least < 3 * sorted.length ||
    (least >= 1e5 && most < 10 * least) ||
    (name !== "column1" && rises(numbers, (step) => step > 0));
  const isId = isNamedId
    ? distinctShare > 0.5
    : distinctShare > 0.98 && looksIssued && (name !== "column1" || least <= 1);
  return isId
    ? { type: "id", reason: "it is named like an id, and its whole numbers seldom repeat" }
    : undefined;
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
