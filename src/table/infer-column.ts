import { sum } from "../core/arrays.js";
import { show } from "../core/errors.js";
import { counted, listed } from "../core/wording.js";
import type { Cells, Column, ColumnType, Quantities } from "../predict/table.js";
import { isMissingMarker } from "../predict/values/text.js";
import { expand, numberAt } from "./cells.js";
import { findLevels, type Levels } from "./levels.js";
import { meansNoQuantity } from "./quantities.js";
import { numericId, unrepeatedText, type Verdict } from "./roles.js";

/** A column on its way to a type. */
export interface Draft {
  readonly name: string;
  readonly cells: Cells;
  /** The rows of each of the cells' values. */
  readonly counts: Int32Array;
  readonly chosen?: ColumnType;
  readonly quantities?: Quantities;
  /** The notice of a style that nothing in the table showed. */
  readonly assumption?: string;
}

/** Where a row stands in its source, such as "line 12". */
export type PlaceOf = (row: number) => string;

interface Finding extends Verdict {
  readonly missing: number;
  readonly notice?: string;
}

/** One value and gaps are two states, which can say something once each has two rows. */
function constant(isSingle: boolean, missing: number, rows: number): Verdict | undefined {
  if (missing === rows) return { type: "constant", reason: "it has no values" };
  return isSingle && Math.min(missing, rows - missing) < 2
    ? { type: "constant", reason: "it has only one value" }
    : undefined;
}

const rowsOf = (codes: readonly number[], counts: Int32Array) => sum(codes.map((code) => counts[code]));

function strayNotice(
  { name, cells, counts }: Draft,
  unread: number[],
  kind: string,
  placeOf: PlaceOf,
): string | undefined {
  const strays = unread.filter((code) => !meansNoQuantity(cells.values[code]));
  if (strays.length === 0) return undefined;
  const example = (code: number) => `${show(cells.values[code])} (${placeOf(cells.codes.indexOf(code))})`;
  return `Column ${show(name)} has ${counted(rowsOf(strays, counts), "cell")} with no ${kind}, read as missing: ${listed(strays, example)}.`;
}

const styleWords = { point: "", comma: " with a decimal comma", dmy: ", day first", mdy: ", month first" };

function judgeQuantities(
  draft: Draft,
  { kind, values, decimal, dateOrder, clock }: Quantities,
  placeOf: PlaceOf,
): Finding {
  const { name, cells, counts, chosen } = draft;
  const { codes } = cells;
  const unread = [...values.keys()].filter((code) => Number.isNaN(values[code]));
  const missing = rowsOf(unread, counts);
  const at = (row: number) => numberAt(cells, values, row);
  const firstRow = codes.findIndex((_, row) => !Number.isNaN(at(row)));
  const first = at(Math.max(firstRow, 0));
  const isSingle = codes.every((_, row) => at(row) === first || Number.isNaN(at(row)));
  const id = kind === "number" && !chosen && numericId(name, () => expand(cells, values), first - firstRow);
  const held = clock ? "times, read as seconds" : `${kind}s${styleWords[dateOrder ?? decimal ?? "point"]}`;
  const usual = { type: kind, reason: `it holds ${held}` };
  const verdict = constant(isSingle, missing, codes.length) ?? (id || usual);
  return { ...verdict, missing, notice: strayNotice(draft, unread, clock ? "time" : kind, placeOf) };
}

function mergeNotice(name: string, { cells, levels }: Levels): string | undefined {
  const merged = levels.flatMap(({ label, spellings }) => {
    const others = new Set(spellings.map((code) => String(cells.values[code]).trim()));
    others.delete(String(label));
    return Array.from(others, (other) => `${show(other)} as ${show(label)}`);
  });
  if (merged.length === 0) return undefined;
  return `Column ${show(name)} has categories that are spelled in more than one way, and reads ${listed(merged, String)}.`;
}

function judgeText({ name, cells, counts, chosen }: Draft): Finding {
  const rows = cells.codes.length;
  const isShort = (code: number) => String(cells.values[code]).length < 8 || counts[code] > 1;
  const blank = counts.reduce(
    (total, count, code) => (isShort(code) && isMissingMarker(cells.values[code]) ? total + count : total),
    0,
  );
  const distinct = counts.length - 1 + new Set(cells.numbers?.filter((number) => !Number.isNaN(number))).size;
  // Looked at before spellings are merged, which would be slow for a million ids.
  const unrepeated =
    chosen === "category"
      ? undefined
      : unrepeatedText(name, cells, distinct - Math.sign(blank - counts[0]), rows - blank);
  if (unrepeated) return { ...unrepeated, missing: blank };
  const found = findLevels(cells);
  const missing = rows - sum(found.levels.map((level) => level.rows));
  const verdict = constant(found.levels.length === 1, missing, rows) ?? {
    type: "category",
    reason: `it holds ${counted(found.levels.length, "category", "categories")}`,
  };
  return { ...verdict, missing, notice: mergeNotice(name, found) };
}

/** Gives a column its type, and says what was counted as missing or merged. */
export function inferColumn(draft: Draft, placeOf: PlaceOf): { column: Column; notice?: string } {
  const { name, cells, chosen, quantities } = draft;
  const { notice, ...finding } = quantities ? judgeQuantities(draft, quantities, placeOf) : judgeText(draft);
  const choice = chosen && { type: chosen, reason: `its type was set to ${chosen}` };
  return {
    column: { name, ...finding, ...choice, isChosen: chosen !== undefined, cells, quantities },
    notice,
  };
}
