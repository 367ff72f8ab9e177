import { aBoolean, aFunction, anInteger, aSignal, aString, either, type Rules } from "../core/options.js";
import { type TableOptions, tableRules } from "../table/infer-table.js";

export interface ReadOptions extends TableOptions {
  /** The encoding of a text file, as `TextDecoder` names it. The default is UTF-8. */
  readonly encoding?: string;
  /** The character between cells. By default, whichever of comma, semicolon, tab and bar fits best. */
  readonly separator?: string;
  /** A workbook's sheet, by name or by number from 1. */
  readonly sheet?: string | number;
  /** Whether the columns have names. Without them they are `column1`, `column2`, ... By default the rows decide. */
  readonly header?: boolean;
  readonly signal?: AbortSignal;
  /** Called with the number of bytes read so far. */
  readonly onProgress?: (bytes: number) => void;
}

/** How much a format's reader takes in before it hands a table over. */
export interface Batching {
  /** A batch has at least this many cells, unless it is the last. */
  readonly batchCells: number;
  /** Which columns must keep each cell's text, even if it is plainly a number. */
  readonly keepsText: (names: readonly string[]) => readonly boolean[];
}

export const readRules: Rules<ReadOptions> = {
  ...tableRules,
  encoding: aString(),
  separator: {
    expected: "one character, other than a quote or a line end",
    accepts: (value): value is string => typeof value === "string" && /^[^"\r\n]$/.test(value),
  },
  sheet: either(aString(), anInteger({ min: 1 })),
  header: aBoolean(),
  signal: aSignal(),
  onProgress: aFunction("(bytes) => {}"),
};
