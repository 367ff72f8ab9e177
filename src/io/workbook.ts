import readSheets from "read-excel-file/universal";
import { InputError, show } from "../core/errors.js";
import type { Label } from "../core/labels.js";
import { clockText, listed } from "../core/wording.js";
import { cellsOf, toLabel } from "../table/cells.js";
import { findNamed } from "../table/columns.js";
import type { RawTable } from "../table/infer-table.js";
import { type Chunks, readAs, wholeBuffer } from "./bytes.js";
import { findLayout } from "./layout/find-layout.js";
import { namedColumns } from "./layout/names.js";
import { RowFilter } from "./layout/row-filter.js";
import { isBlank, type SourceRow, sampleRows } from "./layout/rows.js";
import { checkExpansion, checkWholeSize } from "./limits.js";
import type { ReadOptions } from "./options.js";

interface Sheet {
  readonly name: string;
  readonly rows: readonly SourceRow[];
}

/** The sizes that a zip file's directory declares, added up. */
function unpackedSize(file: ArrayBuffer): number {
  const view = new DataView(file);
  let end = file.byteLength - 22;
  while (end >= 0 && view.getUint32(end, true) !== 0x06054b50) end--;
  if (end < 0) throw new Error("it is cut short");
  let total = 0;
  for (let at = view.getUint32(end + 16, true); at < end && view.getUint32(at, true) === 0x02014b50;) {
    total += view.getUint32(at + 24, true);
    at += 46 + view.getUint16(at + 28, true) + view.getUint16(at + 30, true) + view.getUint16(at + 32, true);
  }
  return total;
}

async function openSheets(file: ArrayBuffer): Promise<Sheet[]> {
  const size = unpackedSize(file);
  checkExpansion(file.byteLength, size);
  checkWholeSize(size, "The unpacked workbook", "Save the sheet as CSV.");
  return (await readSheets(file)).map(({ sheet, data }) => ({
    name: sheet,
    rows: data
      .map((cells, index) => ({ cells: cells.map(toLabel), line: index + 1 }))
      .filter(({ cells }) => !cells.every(isBlank)),
  }));
}

const dayZero = Date.UTC(1899, 11, 30);
const isMoment = (cell: Label): cell is string =>
  typeof cell === "string" && /^\d{4}-\d\d-\d\dT.*Z$/.test(cell);

/** A spreadsheet keeps times and durations as dates in the first days of its calendar. */
function withTimes(column: Label[]): Label[] {
  if (column.some((cell) => isMoment(cell) && cell >= "1901")) return column;
  return column.map((cell) =>
    isMoment(cell) ? clockText(Math.round((Date.parse(cell) - dayZero) / 1000)) : cell,
  );
}

/** By default the first sheet, passing over any that is tiny beside the largest, as a cover or notes are. */
function chooseSheet(sheets: readonly Sheet[], choice: ReadOptions["sheet"]): Sheet {
  if (choice === undefined) {
    const size = ({ rows }: Sheet) => rows.length * (rows[0]?.cells.length ?? 0);
    const largest = Math.max(...sheets.map(size));
    return sheets.find((sheet) => size(sheet) >= Math.min(largest / 4, 200)) ?? sheets[0];
  }
  const isNumber =
    typeof choice === "number" || (/^\d+$/.test(choice) && !sheets.some(({ name }) => name === choice));
  const sheet = isNumber ? sheets[Number(choice) - 1] : findNamed("sheet", sheets, String(choice));
  if (!sheet)
    throw new InputError(
      `There is no sheet ${choice}. The sheets are ${listed(sheets.map(({ name }) => name))}.`,
    );
  return sheet;
}

export async function readWorkbook(chunks: Chunks, options: ReadOptions): Promise<RawTable> {
  const file = await wholeBuffer(chunks);
  const sheets = await readAs("an xlsx workbook", () => openSheets(file));
  const sheet = chooseSheet(sheets, options.sheet);
  const layout = findLayout(sheet?.rows.slice(0, sampleRows) ?? [], "row", options.header);
  const data: SourceRow[] = [];
  const filter = new RowFilter(layout, (row) => data.push(row));
  for (const row of sheet.rows) if (row.line >= layout.firstDataLine) filter.add(row);
  filter.finish();
  const { columns, notices } = namedColumns(
    layout,
    layout.names.map((_, column) => cellsOf(withTimes(data.map(({ cells }) => cells[column])))),
  );
  const others = sheets.filter((other) => other !== sheet && other.rows.length > 0).map(({ name }) => name);
  if (options.sheet === undefined && others.length > 0)
    notices.unshift(`Read sheet ${show(sheet.name)}, and not ${listed(others)}. Choose with --sheet.`);
  return {
    rows: data.length,
    columns,
    notices: [...notices, ...filter.notices()],
    placeOf: (row) => `row ${data[row].line}`,
  };
}
