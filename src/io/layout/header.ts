import type { Label } from "../../core/labels.js";
import type { Likeness, Profile } from "./profile.js";
import { filledCells, isBlank, rowKey, type SourceRow } from "./rows.js";

/** A header is looked for in this many rows. */
const searchedRows = 50;
const unit =
  /^([([].*[)\]]|[%‰°$€£#].?|[kcmµμnd]?([gmslvwaj]|hz|pa|wh|mol)[23²³]?|\S{1,6}\/\S{1,6}|min|h|hrs?|(year|month|day|hour|unit)s?|yrs?|lbs?|ft|in|ppm|mmhg|bpm|px|[kmg]b|usd|eur|gbp|count)$/i;

/** An index column's name is often left empty. */
const nameCount = (row: SourceRow) => new Set(filledCells(row)).size + +isBlank(row.cells[0]);

const isLikeData = ({ numbers, words, known, novel }: Likeness) =>
  numbers.length + known > words.length + novel;

/** Years, wavelengths and 0, 1, 2 name columns, and they rise or fall steadily from left to right. */
function areNumericNames(cells: readonly Label[], novel: number): boolean {
  const numbers = cells.map((cell) =>
    /^\d{4}-\d/.test(String(cell)) ? Date.parse(String(cell)) : Number(cell),
  );
  const steps = numbers.slice(1).map((number, index) => number - numbers[index]);
  const rises = steps.every((step) => step > 0);
  if (novel > 0) return rises;
  return (
    steps.length > 1 &&
    steps.every((step) => step !== 0 && step === steps[0]) &&
    (steps.length > 2 || numbers[0] === 0 || numbers[0] > 1900)
  );
}

/** Whether the row where a header would be is one of data. In doubt it is a header. */
export function isData(row: SourceRow, profile: Profile): boolean {
  const { numbers, words, known, novel } = profile.compare(row);
  if (words.length > 0) return false;
  if (numbers.length === 0) return known > 1 && novel === 0;
  return novel <= numbers.length + known && !areNumericNames(numbers, known > 0 ? 0 : novel);
}

export function isUnitsRow(row: SourceRow, profile: Profile): boolean {
  const { numbers, words, known } = profile.compare(row);
  const filled = filledCells(row);
  if (profile.hasNumbers && filled.every((cell) => cell === "-")) return true;
  const units = words.filter((word) => unit.test(String(word).trim())).length;
  return numbers.length === 0 && known === 0 && units > 0 && units >= words.length / 2;
}

/** Whether a row is a better header than one above it, which is then a note or a row of group names. */
function outranks(row: SourceRow, above: SourceRow, profile: Profile, width: number): boolean {
  const likeness = profile.compare(row);
  const { numbers, words } = likeness;
  if (numbers.length > 0 || isLikeData(likeness) || rowKey(row) === rowKey(above)) return false;
  if (profile.hasNumbers && words.length === 0) return false;
  const gain = nameCount(row) - nameCount(above);
  if (gain > 0)
    return (
      profile.hasNumbers || filledCells(above).length < width - 1 || above.cells.length !== row.cells.length
    );
  if (gain < 0 || !profile.hasNumbers) return false;
  const isNote = row.line > above.line + 1 || /^#|:$/.test(String(above.cells[0]));
  return isNote || (words.length > 1 && !isUnitsRow(row, profile));
}

/** The position in the sample of the row that names the columns, or of the first data row if none does. */
export function findHeaderRow(sample: readonly SourceRow[], profile: Profile): number {
  const sizes = sample.slice(sample.length >> 1).map((row) => filledCells(row).length);
  const width = sizes.sort((first, second) => first - second)[sizes.length >> 1];
  const isWide = (row: SourceRow) => filledCells(row).length + +isBlank(row.cells[0]) > width / 2;
  let best = Math.max(0, sample.findIndex(isWide));
  for (
    let index = best + 1, dataRun = 0;
    index < Math.min(searchedRows, sample.length) && dataRun < 2;
    index++
  ) {
    const row = sample[index];
    if (!isWide(row)) continue;
    dataRun = isLikeData(profile.compare(row)) && row.cells.length >= width ? dataRun + 1 : 0;
    if (outranks(row, sample[best], profile, width)) best = index;
  }
  return best;
}
