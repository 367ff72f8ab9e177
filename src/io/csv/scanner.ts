import { InputError } from "../../core/errors.js";
import { counted } from "../../core/wording.js";
import { checkSize, maxColumns } from "../../table/limits.js";
import { maxCellLength } from "../limits.js";

const [lineFeed, carriageReturn, space, quote] = [10, 13, 32, 34];
const needsMore = -1;
const notQuoted = -2;

/** A cell's text from its bounds. A start below 0 is `~start`, and marks text with doubled quotes. */
export function cellText(text: string, start: number, end: number): string {
  return start < 0 ? text.slice(~start, end).replaceAll('""', '"') : text.slice(start, end);
}

/**
 * Finds the records of RFC 4180 text that arrives in pieces, with any line ends. It gives where cells lie and makes
 * no strings, which is where a general parser spends most of its time.
 */
export class Scanner {
  /** The start and end of each cell in `text`. */
  readonly bounds = new Int32Array(4 * maxColumns + 4);
  text = "";
  /** The line on which the last record began. */
  line = 0;
  readonly #separator: number;
  #position = 0;
  #nextLine = 1;
  #linesInQuotes = 0;
  #isWhole = false;

  constructor(separator: string) {
    this.#separator = separator.charCodeAt(0);
  }

  /** Adds text, or with none says that there is no more. Earlier bounds become invalid. */
  feed(more?: string): void {
    const rest = this.text.slice(this.#position);
    this.#isWhole = more === undefined;
    // Joining makes a flat string, which is quicker to index than a sum of two.
    this.text = [rest, more ?? (rest ? "\n" : "")].join("");
    this.#position = 0;
  }

  /** Writes the next record's bounds from `bounds[offset]` on, and returns its cell count; 0 if it is not all here. */
  next(offset: number): number {
    const { text, bounds } = this;
    const separator = this.#separator;
    const length = text.length;
    this.#linesInQuotes = 0;
    for (let at = this.#position, slot = offset; at < length; at++) {
      const start = at;
      let code = text.charCodeAt(at);
      const end =
        code === quote || (code === space && separator !== space) ? this.#quoted(at, slot) : notQuoted;
      if (end === needsMore) return 0;
      if (end === notQuoted) {
        while (
          code !== separator &&
          (code > carriageReturn || (code !== lineFeed && code !== carriageReturn)) &&
          ++at < length
        )
          code = text.charCodeAt(at);
        bounds[slot] = start;
        bounds[slot + 1] = at;
      } else {
        at = end;
        code = text.charCodeAt(at);
      }
      if (at - start > maxCellLength) throw this.#tooLong();
      slot += 2;
      const count = (slot - offset) >> 1;
      if (count > maxColumns) checkSize(0, count);
      if (code !== separator) return this.#endRecord(at) ? count : 0;
    }
    return 0;
  }

  cells(offset: number, count: number): string[] {
    const { text, bounds } = this;
    return Array.from({ length: count }, (_, cell) =>
      cellText(text, bounds[offset + 2 * cell], bounds[offset + 2 * cell + 1]),
    );
  }

  #endRecord(at: number): boolean {
    const { text } = this;
    if (at >= text.length) return false;
    const isReturn = text.charCodeAt(at) === carriageReturn;
    if (isReturn && at + 1 === text.length) return false;
    this.#position = at + (isReturn && text.charCodeAt(at + 1) === lineFeed ? 2 : 1);
    this.line = this.#nextLine;
    this.#nextLine += 1 + this.#linesInQuotes;
    return true;
  }

  #skipSpaces(from: number): number {
    let at = from;
    if (this.#separator !== space) while (at < this.text.length && this.text.charCodeAt(at) === space) at++;
    return at;
  }

  /** Sets the bounds of a cell in quotes, and returns where the separator or line end after it is. */
  #quoted(from: number, slot: number): number {
    const { text } = this;
    const opening = this.#skipSpaces(from);
    if (opening === text.length || text.charCodeAt(opening) !== quote) return notQuoted;
    let start = opening + 1;
    let lines = 0;
    for (let at = start; at + 1 < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code > quote) continue;
      if (code === lineFeed || (code === carriageReturn && text.charCodeAt(at + 1) !== lineFeed)) lines++;
      if (code !== quote) continue;
      if (text.charCodeAt(at + 1) === quote) {
        start = ~(opening + 1);
        at++;
        continue;
      }
      const end = this.#skipSpaces(at + 1);
      if (end === text.length) break;
      const after = text.charCodeAt(end);
      if (after !== this.#separator && after !== lineFeed && after !== carriageReturn) {
        // Such as: "Big" Joe. Its quotes are part of its text.
        if (lines === 0) return notQuoted;
        throw this.#unclosed();
      }
      this.bounds[slot] = start;
      this.bounds[slot + 1] = at;
      this.#linesInQuotes += lines;
      return end;
    }
    if (this.#isWhole) throw this.#unclosed();
    if (text.length - from > maxCellLength) throw this.#tooLong();
    return needsMore;
  }

  #unclosed(): InputError {
    return new InputError(
      `Line ${this.#nextLine + this.#linesInQuotes} opens a quote that is not closed. Close it; within quotes, write a quote as "".`,
    );
  }

  #tooLong(): InputError {
    return new InputError(
      `Line ${this.#nextLine} has a cell longer than the limit of ${counted(maxCellLength, "character")}. Is a closing quote missing?`,
    );
  }
}
