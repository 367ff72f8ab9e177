import type { RawTable } from "../../table/infer-table.js";
import { checkSize } from "../../table/limits.js";
import { peek } from "../bytes.js";
import { findLayout, type Layout } from "../layout/find-layout.js";
import { LineIndex } from "../layout/line-index.js";
import { namedColumns } from "../layout/names.js";
import { RowFilter } from "../layout/row-filter.js";
import { sampleRows } from "../layout/rows.js";
import type { Batching, ReadOptions } from "../options.js";
import { findDialect } from "./dialect.js";
import { RecordReader } from "./records.js";
import { TextCells } from "./text-cells.js";

const longestHead = 2 ** 21;
/** Few enough that a column shows itself to be numbers before its codes outgrow a byte. */
const rowsPerBlock = 64;
/** Each batch learns its columns anew from their first rows, which are slow, so a wide file needs more cells. */
const fewestBatchRows = 1500;

/** Moves records into columns, a block at a time and column by column. Doubtful ones pass the filter first. */
class ColumnCollector {
  readonly #layout: Layout;
  readonly #filter: RowFilter;
  readonly #keepsText: readonly boolean[];
  readonly #waiting: (readonly string[])[] = [];
  #columns: TextCells[];
  #lines = new LineIndex("line");

  constructor(layout: Layout, keepsText: readonly boolean[]) {
    this.#layout = layout;
    this.#filter = new RowFilter(layout, ({ cells, line }) =>
      this.#keep(
        layout.names.map((_, column) => String(cells[column] ?? "")),
        line,
      ),
    );
    this.#keepsText = keepsText;
    this.#columns = keepsText.map((keeps) => new TextCells(keeps));
  }

  fills(batchCells: number): boolean {
    const { rows } = this.#lines;
    return rows >= fewestBatchRows && rows * this.#columns.length >= batchCells;
  }

  add(cells: readonly string[], line: number): void {
    if (line < this.#layout.firstDataLine) return;
    if (this.#filter.letsPass(cells)) this.#keep(cells, line);
    else this.#filter.add({ cells, line });
  }

  /** Hands over the rows so far. The last batch has the notices. */
  takeBatch(isLast: boolean): RawTable {
    if (isLast) this.#filter.finish();
    this.#flush();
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

  #keep(cells: readonly string[], line: number): void {
    this.#lines.add(line);
    if (this.#waiting.push(cells) === rowsPerBlock) this.#flush();
  }

  #flush(): void {
    const columns = this.#columns;
    checkSize(this.#lines.rows, columns.length);
    for (let column = 0; column < columns.length; column++) columns[column].addAll(this.#waiting, column);
    this.#waiting.length = 0;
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
    const { dialect, sample } = findDialect(head.join(""), isWhole, options.separator);
    const { separator } = dialect;
    const layout = findLayout(sample, "line", options.header);
    const collector = new ColumnCollector(layout, options.keepsText(layout.names));
    const reader = new RecordReader(dialect, (cells, line) => collector.add(cells, line));
    for await (const piece of all) {
      if (collector.fills(options.batchCells)) yield { ...collector.takeBatch(false), separator };
      reader.feed(piece);
    }
    reader.finish();
    yield { ...collector.takeBatch(true), separator };
  } finally {
    await all.return();
  }
}
