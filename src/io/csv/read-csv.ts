import type { RawTable } from "../../table/infer-table.js";
import { checkSize, maxColumns } from "../../table/limits.js";
import { peek } from "../bytes.js";
import { findLayout, type Layout } from "../layout/find-layout.js";
import { LineIndex } from "../layout/line-index.js";
import { namedColumns } from "../layout/names.js";
import { RowFilter } from "../layout/row-filter.js";
import { type SourceRow, sampleRows } from "../layout/rows.js";
import type { Batching, ReadOptions } from "../options.js";
import { findDialect } from "./dialect.js";
import { cellText, Scanner } from "./scanner.js";
import { TextCells } from "./text-cells.js";

const longestHead = 2 ** 22;
const rowsPerBlock = 256;

/** Moves records into columns. Ordinary ones go a block at a time and column by column; others pass the filter. */
class CsvReader {
  readonly #scanner: Scanner;
  readonly #layout: Layout;
  readonly #filter: RowFilter;
  readonly #keepsText: readonly boolean[];
  #columns: TextCells[];
  #lines = new LineIndex("line");
  /** Ordinary records whose bounds wait in the scanner. */
  #waiting = 0;

  constructor(separator: string, layout: Layout, keepsText: readonly boolean[]) {
    this.#scanner = new Scanner(separator);
    this.#layout = layout;
    this.#filter = new RowFilter(layout, (row) => this.#addRow(row));
    this.#keepsText = keepsText;
    this.#columns = keepsText.map((keeps) => new TextCells(keeps));
  }

  get cellCount(): number {
    return this.#lines.rows * this.#columns.length;
  }

  /** Takes the next piece of text, or none at the end. */
  feed(text?: string): void {
    this.#scanner.feed(text);
    while (this.#readRecord());
    this.#flush();
    checkSize(this.#lines.rows, this.#columns.length);
    if (text === undefined) this.#filter.finish();
  }

  /** Hands over the rows so far. The last batch has the notices. */
  takeBatch(isLast: boolean): RawTable {
    const lines = this.#lines;
    const { columns, notices } = namedColumns(
      this.#layout,
      this.#columns.map((cells) => cells.finish()),
    );
    this.#columns = this.#keepsText.map((keeps) => new TextCells(keeps));
    this.#lines = new LineIndex("line");
    const all = isLast ? [...notices, ...this.#filter.notices()] : [];
    return { rows: lines.rows, columns, notices: all, placeOf: (row) => lines.placeOf(row) };
  }

  #readRecord(): boolean {
    const scanner = this.#scanner;
    const width = this.#columns.length;
    const offset = 2 * width * this.#waiting;
    const count = scanner.next(offset);
    if (count === 0) return false;
    if (scanner.line < this.#layout.firstDataLine) return true;
    if (count === width && this.#isOrdinary(offset)) {
      this.#lines.add(scanner.line);
      if (++this.#waiting === rowsPerBlock || (this.#waiting + 1) * width > maxColumns) this.#flush();
    } else if (count > 1 || scanner.bounds[offset] !== scanner.bounds[offset + 1]) {
      const cells = scanner.cells(offset, count);
      this.#flush();
      this.#filter.add({ cells, line: scanner.line });
    }
    return true;
  }

  /** Whether a record has two cells that are surely not blank, and the filter has no doubt about the first. */
  #isOrdinary(offset: number): boolean {
    const { text, bounds } = this.#scanner;
    let first = -1;
    for (let at = offset; at < offset + 2 * this.#columns.length; at += 2) {
      const end = bounds[at + 1];
      if (bounds[at] === end) continue;
      if (first < 0) first = at;
      else if (text.charCodeAt(end - 1) > 32 || text.charCodeAt(Math.abs(bounds[at])) > 32)
        return this.#filter.letsPass(cellText(text, bounds[first], bounds[first + 1]));
    }
    return false;
  }

  #flush(): void {
    if (this.#waiting === 0) return;
    const { text, bounds } = this.#scanner;
    const columns = this.#columns;
    for (let column = 0; column < columns.length; column++)
      columns[column].addAll(text, bounds, 2 * column, 2 * columns.length, this.#waiting);
    this.#waiting = 0;
  }

  #addRow({ cells, line }: SourceRow): void {
    const bounds = new Int32Array(2);
    for (const [index, column] of this.#columns.entries()) {
      const text = String(cells[index] ?? "");
      bounds[1] = text.length;
      column.addAll(text, bounds, 0, 0, 1);
    }
    this.#lines.add(line);
  }
}

function holdsSample(pieces: readonly string[]): boolean {
  const text = pieces.join("");
  return text.length > longestHead || text.split(/[\r\n]+/, 2 * sampleRows).length === 2 * sampleRows;
}

export async function* readCsv(
  text: AsyncIterable<string>,
  options: ReadOptions & Batching,
): AsyncIterable<RawTable> {
  const { head, isWhole, all } = await peek(text, holdsSample);
  try {
    const { separator, sample } = findDialect(head.join(""), isWhole, options.separator);
    const layout = findLayout(sample, "line", options.header);
    const reader = new CsvReader(separator, layout, options.keepsText(layout.names));
    for await (const piece of all) {
      if (reader.cellCount >= options.batchCells) yield { ...reader.takeBatch(false), separator };
      reader.feed(piece);
    }
    reader.feed();
    yield { ...reader.takeBatch(true), separator };
  } finally {
    await all.return();
  }
}
