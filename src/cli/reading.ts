import { InputError, show } from "../core/errors.js";
import { checked } from "../core/options.js";
import type { ByteSource } from "../io/bytes.js";
import { openFile } from "../io/node/open-file.js";
import { type ReadOptions, readRules } from "../io/options.js";
import { readTableLike } from "../io/read-table.js";
import type { ColumnType, Table } from "../predict/table.js";
import type { KnownColumn } from "../table/infer-like.js";
import { printable } from "./printable.js";

export interface ReadingFlags {
  readonly encoding?: string;
  readonly separator?: string;
  readonly sheet?: string;
  readonly header?: boolean;
  /** Each is `column=kind`. */
  readonly type?: readonly string[];
  readonly decimal?: string;
  readonly dateOrder?: string;
}

const separatorNames = new Map(
  Object.entries({ "\\t": "\t", tab: "\t", comma: ",", semicolon: ";", bar: "|", space: " " }),
);
const markNames = new Map(Object.entries({ ".": "point", ",": "comma" }));

function typeEntry(flag: string): [string, ColumnType] {
  const at = flag.lastIndexOf("=");
  if (at < 1) throw new InputError(`--type must be column=kind, such as zip=category, but is ${show(flag)}.`);
  return [
    flag.slice(0, at),
    flag
      .slice(at + 1)
      .trim()
      .toLowerCase() as ColumnType,
  ];
}

export function readingOptions({
  encoding,
  separator,
  sheet,
  header,
  type = [],
  decimal,
  dateOrder,
}: ReadingFlags): ReadOptions {
  const optional = <Name extends keyof ReadOptions>(name: Name, flag: string, value: unknown) =>
    (value === undefined ? value : checked(flag, value, readRules[name])) as ReadOptions[Name];
  return {
    encoding,
    sheet,
    header,
    types: Object.fromEntries(type.map(typeEntry)),
    separator: optional("separator", "--separator", separatorNames.get(separator ?? "") ?? separator),
    decimal: optional("decimal", "--decimal", markNames.get(decimal ?? "") ?? decimal),
    dateOrder: optional("dateOrder", "--date-order", dateOrder),
  };
}

/** A file's bytes, or for "-" those of standard input. */
export function sourceOf(file: string): ByteSource {
  return file === "-" ? process.stdin : openFile(file);
}

export function readTableFile(
  file: string,
  flags: ReadingFlags,
  known: readonly KnownColumn[] = [],
): Promise<Table> {
  return readTableLike(sourceOf(file), known, readingOptions(flags));
}

export function printNotices(notices: readonly string[]): void {
  for (const notice of notices) process.stderr.write(`note: ${printable(notice)}\n`);
}
