import type { Label } from "../../core/labels.js";

/** A line of a text file or a row of a sheet. */
export interface SourceRow {
  readonly cells: readonly Label[];
  /** Counted from 1. */
  readonly line: number;
}

/** What a source calls its rows. */
export type RowWord = "line" | "row";

/** The number of rows from which a layout is judged. */
export const sampleRows = 100;

export const isBlank = (cell: Label): boolean => typeof cell === "string" && cell.trim() === "";

export const filledCells = ({ cells }: SourceRow): Label[] => cells.filter((cell) => !isBlank(cell));

/** Equal for rows that differ only in letter case, padding and empty cells. */
export const rowKey = (row: SourceRow): string =>
  filledCells(row)
    .map((cell) => String(cell).trim())
    .join("\n")
    .toLowerCase();
