import {
  aBoolean,
  anInteger,
  aString,
  type Declaration,
  either,
  option,
  type Rule,
} from "../core/options.js";
import { type TableOptions, tableOptions } from "../table/infer-table.js";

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
  /** A batch ends soon after it has this many cells. */
  readonly batchCells: number;
  /** Which columns must keep each cell's text, even if it is plainly a number. */
  readonly keepsText: (names: readonly string[]) => readonly boolean[];
}

function check<Value>(expected: string, accepts: (value: unknown) => boolean): Rule<Value> {
  return { expected, accepts: (value): value is Value => accepts(value) };
}

const optional = <Value>(rule: Rule<Value>) => option<Value | undefined>(rule, undefined, rule.expected);

export const readOptions: Declaration<ReadOptions> = {
  ...tableOptions,
  encoding: optional(aString()),
  separator: optional(
    check<string>(
      "one character, other than a quote or a line end",
      (value) => typeof value === "string" && /^[^"\r\n]$/.test(value),
    ),
  ),
  sheet: optional(either(aString(), anInteger({ min: 1 }))),
  header: optional(aBoolean()),
  signal: optional(check<AbortSignal>("an AbortSignal", (value) => value instanceof AbortSignal)),
  onProgress: optional(check<(bytes: number) => void>("a function", (value) => typeof value === "function")),
};
