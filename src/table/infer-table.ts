import { InputError, show } from "../core/errors.js";
import { anObject, checked, oneOf, type Rules } from "../core/options.js";
import { unknownName } from "../core/suggest.js";
import type { Cells, ColumnType, Quantities, Style, Table } from "../predict/table.js";
import { nameMatcher } from "../predict/values/match.js";
import { countValues, withoutNumbers } from "./cells.js";
import { type Draft, inferColumn, type PlaceOf } from "./infer-column.js";
import { holdsTimes, type Notation, readQuantity, tryQuantities } from "./quantities.js";
import { holdsDayNumbers } from "./roles.js";
import { type StyleHints, settleStyles, type TrainedStyle } from "./styles.js";

// For `io`, which sees nothing of `predict`.
export type { Cells, Table };

/** Named cells with no types yet: what every format is read into. */
export interface RawTable {
  readonly rows: number;
  readonly columns: readonly { readonly name: string; readonly cells: Cells }[];
  readonly notices: readonly string[];
  readonly placeOf: PlaceOf;
  readonly separator?: string;
}

export interface TableOptions extends Style {
  /** Types that override the inferred ones, by column name: `{ zip: "category" }`. */
  readonly types?: Readonly<Record<string, ColumnType>>;
}

const aColumnType = oneOf<ColumnType>("number", "category", "date", "text", "id", "constant");

export const tableRules: Rules<TableOptions> = {
  types: anObject("an object of types by column name"),
  decimal: oneOf("point", "comma"),
  dateOrder: oneOf("dmy", "mdy"),
};

/** The type that the caller chose for each column, if any. */
export function chosenTypes(
  names: readonly string[],
  types: TableOptions["types"] = {},
): (ColumnType | undefined)[] {
  const find = nameMatcher(names);
  const chosen = new Array<ColumnType | undefined>(names.length).fill(undefined);
  for (const [name, type] of Object.entries(types)) {
    if (find(name) < 0) throw unknownName("column", name, names);
    chosen[find(name)] = checked(`The type of column ${show(name)}`, type, aColumnType);
  }
  return chosen;
}

const quantitiesOf = (notation: Notation, values: Float64Array): Quantities =>
  notation === "clock" ? { kind: "number", clock: true, values } : { kind: notation, values };

/** `trained` is the column as a model knows it, which alone says whether its numbers are times. */
function findQuantities(cells: Cells, counts: Int32Array, chosen?: ColumnType, trained?: TrainedStyle) {
  if (chosen === "category") return undefined;
  if (chosen === "number" || chosen === "date") {
    const isClock = trained ? trained.clock : chosen === "number" && holdsTimes(cells);
    const notation = isClock ? "clock" : chosen;
    return quantitiesOf(
      notation,
      new Float64Array(cells.values.map((value) => readQuantity(value, notation, {}))),
    );
  }
  for (const notation of chosen ? (["number"] as const) : (["number", "date", "clock"] as const)) {
    const values = tryQuantities(cells, counts, notation);
    if (values) return quantitiesOf(notation, values);
  }
  return undefined;
}

/** Reads each column's numbers or dates, if it holds them, in the style that the table shows. */
export function draftColumns(raw: RawTable, chosen: readonly (ColumnType | undefined)[], hints: StyleHints) {
  const drafts = raw.columns.map(({ name, cells: given }, index): Draft => {
    const type = chosen[index] ?? (holdsDayNumbers(name, given) ? "date" : undefined);
    const cells = type === "date" ? withoutNumbers(given) : given;
    const counts = countValues(cells);
    return {
      name,
      cells,
      counts,
      chosen: chosen[index],
      quantities: findQuantities(cells, counts, type, hints.fallback?.(name)),
    };
  });
  return settleStyles(drafts, { ...hints, separator: raw.separator }, raw.placeOf);
}

/** The one type inference that every source of rows goes through. */
export function inferTable(raw: RawTable, { types, ...hints }: TableOptions & StyleHints): Table {
  if (raw.rows === 0) throw new InputError("There are no data rows.");
  const names = raw.columns.map(({ name }) => name);
  const drafts = draftColumns(raw, chosenTypes(names, types), hints);
  const inferred = drafts.map((draft) => inferColumn(draft, raw.placeOf));
  return {
    rows: raw.rows,
    columns: inferred.map(({ column }) => column),
    notices: [
      ...raw.notices,
      ...drafts.flatMap(({ assumption }) => assumption ?? []),
      ...inferred.flatMap(({ notice }) => notice ?? []),
    ],
  };
}
