import { InputError } from "../core/errors.js";
import { counted } from "../core/wording.js";

const maxColumns = 20_000;
const maxRows = 16_000_000;
const maxCells = 500_000_000;

/** Refuses a table that could not be held in memory, before it is. */
export function checkSize(rows: number, columns: number): void {
  if (columns > maxColumns) {
    throw new InputError(
      `The table has more than the limit of ${counted(maxColumns, "column")}. Keep fewer of them.`,
    );
  }
  if (rows > maxRows || rows * columns > maxCells) {
    throw new InputError(
      `The table has more than the limit of ${counted(maxRows, "row")} or ${counted(maxCells, "cell")}. Use a sample of its rows.`,
    );
  }
}
