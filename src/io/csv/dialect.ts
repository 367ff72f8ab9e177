import { isInputError } from "../../core/errors.js";
import { isBlank, type SourceRow, sampleRows } from "../layout/rows.js";
import { type Dialect, RecordReader } from "./records.js";

/** On a tie the earlier wins: a comma is the likeliest to be part of a value, as in 1,5. */
const separators = ["\t", ";", "|", ","];
const separatorLine = /^"?sep=(.)"?[,;]*[\r\n]/i;
const pieceLength = 8192;

/** The first rows that are not blank, up to any that is broken. */
function readSample(head: string, isWhole: boolean, dialect: Dialect) {
  const rows: SourceRow[] = [];
  const reader = new RecordReader(dialect, (cells, line) => {
    if (rows.length < sampleRows && !cells.every(isBlank)) rows.push({ cells, line });
  });
  try {
    for (let at = 0; at < head.length && rows.length < sampleRows; at += pieceLength)
      reader.feed(head.slice(at, at + pieceLength));
    if (isWhole && rows.length < sampleRows) reader.finish();
    return { dialect, rows };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { dialect, rows, error };
  }
}

function readWith(separator: string, head: string, isWhole: boolean) {
  const reading = readSample(head, isWhole, { separator });
  const spaced = reading.rows.filter(({ cells }) => String(cells[1]).startsWith(" "));
  return spaced.length > reading.rows.length / 2
    ? readSample(head, isWhole, { separator, isSpaced: true })
    : reading;
}

/** The most rows that have one number of cells, above one. */
function agreement(rows: readonly SourceRow[]): number {
  const tallies = new Map<number, number>();
  for (const { cells } of rows)
    if (cells.length > 1) tallies.set(cells.length, (tallies.get(cells.length) ?? 0) + 1);
  return Math.max(0, ...tallies.values());
}

/**
 * Finds a file's dialect from its start, and returns its first rows, without any `sep=` line. The parser's own guess
 * is not used, since a title or decimal commas mislead it.
 */
export function findDialect(
  head: string,
  isWhole: boolean,
  given?: string,
): { dialect: Dialect; sample: SourceRow[] } {
  const declared = separatorLine.exec(head)?.[1];
  const fixed = given ?? declared;
  const candidates = fixed
    ? [fixed]
    : separators.filter((separator) => separator === "," || head.includes(separator));
  const readings = candidates.map((separator) => readWith(separator, head, isWhole));
  const plausible = readings.filter(({ rows }) => agreement(rows) > rows.length / 3);
  const [best = readings[readings.length - 1]] = plausible.sort(
    (first, second) => agreement(second.rows) - agreement(first.rows),
  );
  if (best.error) throw best.error;
  return { dialect: best.dialect, sample: best.rows.filter(({ line }) => !declared || line > 1) };
}
