import { InputError, show } from "../core/errors.js";
import { TypedCells } from "./cells.js";
import type { RawTable } from "./infer-table.js";
import { checkSize } from "./limits.js";

/** Gathers row objects into columns. A key that a row lacks is a missing value there. */
export class RowCollector {
  readonly #columns = new Map<string, TypedCells>();
  rows = 0;

  /** `names` are columns to have even if no row does. */
  constructor(names: readonly string[] = []) {
    for (const name of names) this.#columns.set(name, new TypedCells());
  }

  get cellCount(): number {
    return this.rows * this.#columns.size;
  }

  add(row: unknown, place: () => string): void {
    if (typeof row !== "object" || row === null || Array.isArray(row)) {
      throw new InputError(
        `Each row must be an object of cells by column name, but ${place()} is ${show(row)}.`,
      );
    }
    const given = Object.values(row);
    for (const [index, name] of Object.keys(row).entries()) {
      let cells = this.#columns.get(name);
      if (!cells) {
        cells = new TypedCells();
        this.#columns.set(name, cells);
      }
      while (cells.rows < this.rows) cells.add(null);
      cells.add(given[index]);
    }
    checkSize(++this.rows, this.#columns.size);
  }

  finish(placeOf: RawTable["placeOf"]): RawTable {
    const columns = Array.from(this.#columns, ([name, cells]) => {
      while (cells.rows < this.rows) cells.add(null);
      return { name, cells: cells.finish() };
    });
    return { rows: this.rows, columns, notices: [], placeOf };
  }
}
