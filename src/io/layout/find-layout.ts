import { InputError, show } from "../../core/errors.js";
import { counted } from "../../core/wording.js";
import { checkSize } from "../../table/limits.js";
import { findHeaderRow, isData, isUnitsRow } from "./header.js";
import { uniqueNames } from "./names.js";
import { Profile } from "./profile.js";
import { filledCells, isBlank, type RowWord, type SourceRow } from "./rows.js";

/** Where a table lies in a file or a sheet. */
export interface Layout {
  readonly word: RowWord;
  readonly header?: SourceRow;
  /** One for each cell of a usual row, as the header gives them: "" where it gives none. */
  readonly givenNames: readonly string[];
  readonly names: readonly string[];
  /** A row needs this many cells. */
  readonly leastCells: number;
  readonly firstDataLine: number;
  readonly profile: Profile;
  /** The first data rows. */
  readonly sample: readonly SourceRow[];
  readonly notices: readonly string[];
}

/** The commonest number of cells; on a tie, the one that comes first. */
function usualWidth(rows: readonly SourceRow[]): number {
  const widths = rows.map(({ cells }) => cells.length);
  const rowsOf = (width: number) => widths.filter((other) => other === width).length;
  return [...new Set(widths)].sort((first, second) => rowsOf(second) - rowsOf(first))[0];
}

function headerNames(header: SourceRow, data: readonly SourceRow[]) {
  const given = header.cells.map((cell) => String(cell).replace(/\s+/g, " ").trim().normalize());
  const named = given.findLastIndex((name) => name !== "") + 1;
  const width = Math.max(named, usualWidth([header, ...data]));
  const overflows =
    width > given.length && data.some(({ cells }) => cells.length === width && !isBlank(cells[width - 1]));
  // R writes row names under no name at all.
  const hasRowNames =
    overflows &&
    width === given.length + 1 &&
    new Set(data.map(({ cells }) => cells[0])).size === data.length &&
    data.every(
      ({ cells }, row) =>
        !/^-?[\d.]+$/.test(String(cells[0])) ||
        row === 0 ||
        Number(cells[0]) === Number(data[row - 1].cells[0]) + 1,
    );
  if (hasRowNames) return { givenNames: ["", ...given], leastCells: width };
  return {
    givenNames: Array.from({ length: overflows ? given.length : width }, (_, column) => given[column] ?? ""),
    leastCells: named,
  };
}

/** With no header, only a lone phrase is taken for a title: any other row might be data. */
function firstDataRow(sample: readonly SourceRow[], profile: Profile): number {
  const isTitle = (row: SourceRow) =>
    filledCells(row).length === 1 &&
    (row.cells.length < usualWidth(sample) ||
      (row.cells.length > 2 && profile.compare(row).words.length === 1));
  return Math.max(
    0,
    sample.findIndex((row) => !isTitle(row)),
  );
}

/** Finds the header, and what stands above and under it, from the first rows that are not blank. */
export function findLayout(sample: readonly SourceRow[], word: RowWord, hasHeader?: boolean): Layout {
  if (sample.length === 0) throw new InputError("The file is empty.");
  checkSize(0, usualWidth(sample));
  const profile = new Profile(sample);
  const candidate = findHeaderRow(sample, profile);
  const header = (hasHeader ?? !isData(sample[candidate], profile)) ? sample[candidate] : undefined;
  const top = header ? candidate : firstDataRow(sample, profile);
  const units =
    header && sample[top + 1] && isUnitsRow(sample[top + 1], profile) ? sample[top + 1] : undefined;
  const data = sample.slice(top + (units ? 2 : header ? 1 : 0));
  const { givenNames, leastCells } = header
    ? headerNames(header, data)
    : { givenNames: new Array<string>(usualWidth(data)).fill(""), leastCells: usualWidth(data) };
  checkSize(0, givenNames.length);
  const notices = [
    top > 0 &&
      `Skipped ${counted(top, word)} above the table, from ${word} ${sample[0].line}: ${show(filledCells(sample[0])[0])}.`,
    units && `Skipped ${word} ${units.line}, which holds units.`,
    !header &&
      hasHeader === undefined &&
      `The first ${word} looks like data, so the columns are named column1, column2, ... If it is a header, give --header.`,
  ].filter((notice) => typeof notice === "string");
  const firstDataLine = header ? (units ?? header).line + 1 : data[0].line;
  return {
    word,
    header,
    givenNames,
    names: uniqueNames(givenNames),
    leastCells,
    firstDataLine,
    profile,
    sample: data,
    notices,
  };
}
