import type { Label } from "../../core/labels.js";
import { isQuantity, meansNoQuantity } from "../../table/quantities.js";
import { isBlank, rowKey, type SourceRow } from "./rows.js";

/** Enough to tell a header from data, however wide the table is. */
const judgedColumns = 60;
const judgedRows = 24;

interface ColumnProfile {
  readonly isNumeric: boolean;
  /** For a column of text that repeats, the number of different rows that hold each value. */
  readonly rowsWith?: Map<Label, number>;
}

/** How a row's cells compare with the columns under them. */
export interface Likeness {
  /** Numbers, and words, in columns of numbers or dates. */
  readonly numbers: Label[];
  readonly words: Label[];
  /** Values that other rows have too, and ones that none has, in columns of categories. */
  readonly known: number;
  readonly novel: number;
}

/** What a table's columns hold, judged by the later rows of its sample, which are surely data. */
export class Profile {
  readonly #columns: ColumnProfile[];

  constructor(sample: readonly SourceRow[]) {
    const body = sample.slice(Math.max(sample.length >> 1, sample.length - judgedRows));
    const different = [...new Map(sample.map((row) => [rowKey(row), row])).values()];
    const width = Math.min(judgedColumns, Math.max(...body.map(({ cells }) => cells.length)));
    this.#columns = Array.from({ length: width }, (_, column) => {
      const cells = body.map(({ cells }) => cells[column] ?? "").filter((cell) => !isBlank(cell));
      const numbers = cells.filter(isQuantity).length;
      if (numbers > 0 && cells.filter((cell) => !meansNoQuantity(cell)).length <= 2 * numbers)
        return { isNumeric: true };
      if (cells.length === 0 || new Set(cells).size > Math.max(1, cells.length / 2))
        return { isNumeric: false };
      const rowsWith = new Map<Label, number>();
      for (const row of different)
        rowsWith.set(row.cells[column], (rowsWith.get(row.cells[column]) ?? 0) + 1);
      return { isNumeric: false, rowsWith };
    });
  }

  get hasNumbers(): boolean {
    return this.#columns.some(({ isNumeric }) => isNumeric);
  }

  isNumeric(column: number): boolean {
    return this.#columns[column]?.isNumeric ?? false;
  }

  compare({ cells }: SourceRow): Likeness {
    const likeness = { numbers: [] as Label[], words: [] as Label[], known: 0, novel: 0 };
    for (const [column, { isNumeric, rowsWith }] of this.#columns.entries()) {
      const cell = cells[column] ?? "";
      if (meansNoQuantity(cell)) continue;
      if (isNumeric) (isQuantity(cell) ? likeness.numbers : likeness.words).push(cell);
      else if (rowsWith) likeness[(rowsWith.get(cell) ?? 0) > 1 ? "known" : "novel"]++;
    }
    return likeness;
  }
}
