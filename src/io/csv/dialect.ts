import { isInputError } from "../../core/errors.js";
import { isBlank, type SourceRow, sampleRows } from "../layout/rows.js";
import { Scanner } from "./scanner.js";

/** On a tie the earlier wins: a comma is the likeliest to be part of a value, as in 1,5. */
const separators = ["\t", ";", "|", ","];
const separatorLine = /^"?sep=(.)"?[,;]*[\r\n]/i;

/** The first rows that are not blank, up to any that is broken. */
function readSample(
  head: string,
  isWhole: boolean,
  separator: string,
): { rows: SourceRow[]; error?: unknown } {
  const scanner = new Scanner(separator);
  const rows: SourceRow[] = [];
  try {
    for (const piece of isWhole ? [head, undefined] : [head]) {
      scanner.feed(piece);
      for (let count = scanner.next(0); count > 0; count = scanner.next(0)) {
        const cells = scanner.cells(0, count);
        if (!cells.every(isBlank) && rows.push({ cells, line: scanner.line }) === sampleRows) return { rows };
      }
    }
    return { rows };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { rows, error };
  }
}

/** The most rows that have one number of cells, above one. */
function agreement(rows: readonly SourceRow[]): number {
  const tallies = new Map<number, number>();
  for (const { cells } of rows)
    if (cells.length > 1) tallies.set(cells.length, (tallies.get(cells.length) ?? 0) + 1);
  return Math.max(0, ...tallies.values());
}

/** Finds a file's separator from its start, and returns its first rows, without any `sep=` line. */
export function findDialect(
  head: string,
  isWhole: boolean,
  given?: string,
): { separator: string; sample: SourceRow[] } {
  const declared = separatorLine.exec(head)?.[1];
  const fixed = given ?? declared;
  const candidates = fixed
    ? [fixed]
    : separators.filter((separator) => separator === "," || head.includes(separator));
  const readings = candidates.map((separator) => {
    const { rows, error } = readSample(head, isWhole, separator);
    return { separator, rows, error, score: agreement(rows) };
  });
  const plausible = readings.filter(({ rows, score }) => score > rows.length / 3);
  const best =
    plausible.toSorted((first, second) => second.score - first.score)[0] ?? readings[readings.length - 1];
  if (best.error) throw best.error;
  return { separator: best.separator, sample: best.rows.filter(({ line }) => !declared || line > 1) };
}
