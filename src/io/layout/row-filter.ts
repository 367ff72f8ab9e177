import { InputError, show } from "../../core/errors.js";
import type { Label } from "../../core/labels.js";
import { counted } from "../../core/wording.js";
import { isQuantity, meansNoQuantity, readQuantity } from "../../table/quantities.js";
import type { Layout } from "./find-layout.js";
import { filledCells, isBlank, rowKey, type SourceRow } from "./rows.js";

const totals = /^\s*(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|totale|totaal|итого|合计|合計)\s*:?\s*$/i;
const note =
  /^\s*(?:```|# |©|(?:sources?|notes?)\s*:|(?:generated|exported|printed) (?:on|by|at|from)\b|\(\d+ rows?\b)/i;
const isFilled = (cell: string) => !isBlank(cell);

/** No title or footer is longer than this. */
const mostHeldRows = 20;
const mostNamedRows = 10;

/**
 * Tells data rows from the others under a header. A doubtful row is held until what follows shows what it is: before
 * a repeated header it is a title, at the end it may be a total or a note, and anywhere else it is data.
 */
export class RowFilter {
  readonly #layout: Layout;
  readonly #accept: (row: SourceRow) => void;
  readonly #headerKey: string | undefined;
  /** Matches the first cell of a row that needs a closer look. */
  readonly #doubtful: RegExp;
  readonly #skipped: string[] = [];
  #skippedCount = 0;
  #held: SourceRow[] = [];
  #totalIsAValue = false;

  constructor(layout: Layout, accept: (row: SourceRow) => void) {
    this.#layout = layout;
    this.#accept = accept;
    this.#headerKey = layout.header && rowKey(layout.header);
    const firstName = this.#headerKey
      ?.split("\n")[0]
      .slice(0, 100)
      .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    const starts = [totals.source, note.source, ...(firstName ? [`^\\s*${firstName}`] : [])];
    this.#doubtful = new RegExp(`^(?:${starts.map((source) => source.slice(1)).join("|")})`, "i");
  }

  /** Whether a row is data without more ado: it has the right width, two values, and no doubtful start. */
  letsPass(cells: readonly string[]): boolean {
    if (this.#held.length > 0 || cells.length !== this.#layout.names.length) return false;
    const first = cells.findIndex(isFilled);
    return cells.findLastIndex(isFilled) > first && !this.#doubtful.test(cells[first]);
  }

  add(row: SourceRow): void {
    const filled = filledCells(row);
    if (filled.length === 0) return;
    const isDoubtful = this.#doubtful.test(String(filled[0]));
    if (isDoubtful && rowKey(row) === this.#headerKey && !this.#isLikeData(row)) {
      this.#release((held) => (this.#isTotal(held) ? "a row of totals" : this.#isTitle(held) && "a title"));
      this.#skip(row, "a repeated header");
    } else if (this.#isBroken(row) && /^\s*#/.test(String(filled[0]))) this.#skip(row, "a comment");
    else if (
      filled.length === 1 ||
      this.#isBroken(row) ||
      totals.test(String(filled[0])) ||
      note.test(String(filled[0]))
    ) {
      if (this.#held.push(row) > mostHeldRows) this.#keep(this.#held.shift() as SourceRow);
    } else {
      this.#release(() => false);
      this.#keep(row);
    }
  }

  finish(): void {
    this.#release((row) => (this.#isTotal(row) ? "a row of totals" : this.#isFooter(row) && "a note"));
  }

  notices(): string[] {
    const more = this.#skippedCount - this.#skipped.length;
    const rest = more > 0 ? [`Skipped ${counted(more, `more such ${this.#layout.word}`)}.`] : [];
    return [...this.#layout.notices, ...this.#skipped, ...rest];
  }

  #release(reasonToSkip: (row: SourceRow) => string | false): void {
    for (const row of this.#held.splice(0)) {
      const reason = reasonToSkip(row);
      if (reason) this.#skip(row, reason);
      else this.#keep(row);
    }
  }

  #skip(row: SourceRow, reason: string): void {
    if (++this.#skippedCount > mostNamedRows) return;
    this.#skipped.push(`Skipped ${this.#layout.word} ${row.line}, ${reason}: ${show(filledCells(row)[0])}.`);
  }

  #keep(row: SourceRow): void {
    if (this.#isBroken(row)) {
      const { header, names } = this.#layout;
      const isLong = row.cells.length > names.length;
      const advice = isLong
        ? "Put a value that holds the separator in quotes"
        : "Add the missing cells, even if empty";
      throw new InputError(
        `Line ${row.line} has ${counted(row.cells.length, "cell")}, but ${header ? "the header has" : "the other lines have"} ${names.length}. ` +
          `${advice}; or, if the separator is misread, give --separator.`,
      );
    }
    this.#totalIsAValue ||= totals.test(String(filledCells(row)[0]));
    this.#accept(row);
  }

  #isBroken({ cells }: SourceRow): boolean {
    const { leastCells, names } = this.#layout;
    return cells.length < leastCells || !cells.slice(names.length).every(isBlank);
  }

  /** A header such as 0,1,2 can also be a row's values. */
  #isLikeData(row: SourceRow): boolean {
    return filledCells(row).every(isQuantity);
  }

  #isTitle(row: SourceRow): boolean {
    const filled = filledCells(row);
    return filled.length === 1
      ? this.#layout.leastCells > 1 && !isQuantity(filled[0])
      : row.cells.length < this.#layout.leastCells / 2;
  }

  #isFooter(row: SourceRow): boolean {
    const [first, ...others] = filledCells(row);
    const isPhrase = note.test(String(first));
    if (this.#isBroken(row)) return isPhrase || (others.length === 0 && !isQuantity(first));
    if (others.length > 0 || this.#layout.leastCells < 3) return false;
    return isPhrase || this.#layout.profile.compare(row).words.length > 0;
  }

  /** The word alone is not enough, since "Total" can be a name: the rest must be numbers that no data row resembles. */
  #isTotal(row: SourceRow): boolean {
    const { profile, sample, leastCells } = this.#layout;
    const [first, ...others] = filledCells(row);
    if (this.#totalIsAValue || !totals.test(String(first))) return false;
    if (others.length === 0 || !others.every((cell) => isQuantity(cell) || meansNoQuantity(cell)))
      return false;
    if (profile.isNumeric(row.cells.indexOf(first)) || others.filter(isQuantity).length < leastCells - 1)
      return true;
    const size = (cell: Label = "") => Math.abs(readQuantity(cell, "number", {}));
    const exceeds = (cell: Label, column: number) =>
      size(cell) > 0 &&
      sample.every(({ cells, line }) => line >= row.line || !(size(cells[column]) >= size(cell)));
    return row.cells.filter(exceeds).length > others.length / 2;
  }
}
