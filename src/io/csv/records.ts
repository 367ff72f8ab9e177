import Papa from "papaparse";
import { InputError } from "../../core/errors.js";
import { counted } from "../../core/wording.js";
import { maxRecordLength } from "../limits.js";

export interface Dialect {
  readonly separator: string;
  /** Whether a space follows each separator, and so may stand before an opening quote. */
  readonly isSpaced?: boolean;
}

/** Takes a record's cells, and the line on which it begins. */
export type RecordHandler = (cells: string[], line: number) => void;

function occurrences(text: string, part: string): number {
  let count = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) count++;
  return count;
}

/** The parser takes one kind of line end, and would merge rows at any other. */
function withOneLineEnd(text: string): { text: string; newline: "\n" | "\r\n" } {
  const returns = occurrences(text, "\r");
  if (returns === 0) return { text, newline: "\n" };
  if (occurrences(text, "\n") === returns && occurrences(text, "\r\n") === returns)
    return { text, newline: "\r\n" };
  return { text: text.replace(/\r\n?/g, "\n"), newline: "\n" };
}

/** Splits text that arrives in pieces into records, and keeps count of their lines. */
export class RecordReader {
  readonly #dialect: Dialect;
  readonly #handle: RecordHandler;
  /** The start of a record whose end has not come yet. */
  #rest = "";
  #line = 1;
  #newline = "\n";

  constructor(dialect: Dialect, handle: RecordHandler) {
    this.#dialect = dialect;
    this.#handle = handle;
  }

  feed(piece: string): void {
    const afterFeed = piece.lastIndexOf("\n") + 1;
    // A return at the very end may be half of a line end.
    const end = afterFeed + piece.slice(afterFeed, -1).lastIndexOf("\r") + 1;
    // Joining makes a flat string, which is quicker to search than a sum of two.
    if (end > 0) this.#parse([this.#rest, piece.slice(0, end)].join(""));
    this.#rest += piece.slice(end);
    if (this.#rest.length <= maxRecordLength) return;
    throw new InputError(
      `Line ${this.#line} is longer than the limit of ${counted(maxRecordLength, "character")}. Is a closing quote missing?`,
    );
  }

  finish(): void {
    this.#parse(this.#rest + this.#newline);
    if (this.#rest !== "") throw this.#badQuote();
  }

  #parse(given: string): void {
    const { separator, isSpaced } = this.#dialect;
    const { text, newline } = withOneLineEnd(
      isSpaced ? given.replaceAll(`${separator} "`, `${separator}"`).replace(/^ "/gm, '"') : given,
    );
    // Its "fast mode" for text with no quotes measures slower.
    const parser = new Papa.Parser({ delimiter: separator, newline, fastMode: false });
    const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(text, 0, true);
    this.#rest = text.slice(meta.cursor);
    this.#newline = newline;
    const spansLines = text.includes('"') && occurrences(text, "\n") > data.length;
    for (let row = 0; row < data.length; row++) {
      if (row === errors[0]?.row) throw this.#badQuote();
      this.#handle(data[row], this.#line);
      this.#line += spansLines ? 1 + occurrences(data[row].join(""), "\n") : 1;
    }
    if (errors.length > 0) throw this.#badQuote();
  }

  #badQuote(): InputError {
    return new InputError(
      `Line ${this.#line} opens a quote that does not close at the end of its cell. Put the whole cell in quotes, and write a quote within it as "".`,
    );
  }
}
