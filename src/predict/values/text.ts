import type { Label } from "../../core/labels.js";

const ignored = /\p{Cc}\[[\d;]*m|[\s\p{Cc}\p{Cf}]/gu;
const needlessEnd = /^(-?\d+)[.,]0{1,2}$|(\p{L}{2})\.$/u;
const missingMarker = /^(\?*|n\/a|NA|nan|null|<na>|\\N|#[a-z/]+0?[!?]|#n\/a|#nv)$/i;

/** Text without its spacing, control codes, Unicode form and full stop; 12.0 is 12. */
export function squeeze(value: Label): string {
  return String(value).normalize("NFKC").replace(ignored, "").replace(needlessEnd, "$1$2");
}

/** What names and categories are compared by: `squeeze`, and no letter case. */
export function fold(value: Label): string {
  return squeeze(value).toLowerCase();
}

/** Whether a cell is blank, a spreadsheet error, or a word that programs write for a missing value. */
export function isMissingMarker(value: Label): boolean {
  return missingMarker.test(squeeze(value));
}

/** 1 for a word such as "Yes", 0 for one such as "false", else NaN. */
export function truthOf(value: Label): number {
  const word = fold(value);
  return /^(yes|y|true|t|1)$/.test(word) ? 1 : /^(no|n|false|f|0)$/.test(word) ? 0 : Number.NaN;
}

/** A cell of any type as a string, a finite number or a boolean. A missing one is "". */
export function toLabel(cell: unknown): Label {
  if (typeof cell === "string" || typeof cell === "boolean") return cell;
  if (typeof cell === "number") return Number.isFinite(cell) ? cell : Number.isNaN(cell) ? "" : String(cell);
  if (typeof cell === "bigint") return Number.isSafeInteger(Number(cell)) ? Number(cell) : String(cell);
  if (cell instanceof Date) return cell.toJSON() ?? "";
  if (cell === null || cell === undefined) return "";
  return JSON.stringify(cell, (_, part) => (typeof part === "bigint" ? String(part) : part)) ?? "";
}
