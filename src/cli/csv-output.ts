import type { Label } from "../core/labels.js";
import { printable } from "./printable.js";

const harmless = /^\w[\w .-]*$/;
const formulaStart = /^\s*[-+=@－＋＝＠]/;
const noFormula = /^\s*[-+]([\d.,]+(e[-+]?\d+)?%?)?\s*$/i;

/** A CSV cell that a spreadsheet cannot take for a formula, nor a terminal for a command. */
export function csvCell(value: Label): string {
  if (typeof value !== "string" || harmless.test(value)) return String(value);
  const text = value.replaceAll("\r\n", "\n").replace(/[^\n\t]+/g, printable);
  const inert = formulaStart.test(text) && !noFormula.test(text) ? `'${text}` : text;
  // Where a spreadsheet splits at semicolons or tabs, what follows one would start a cell.
  return /[",;\t\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

export function csvLines(rows: readonly (readonly Label[])[]): string {
  return rows.map((row) => `${row.map(csvCell).join(",")}\n`).join("");
}
