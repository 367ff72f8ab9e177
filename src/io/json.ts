import { InputError, messageOf } from "../core/errors.js";
import type { RawTable } from "../table/infer-table.js";
import { RowCollector } from "../table/row-collector.js";
import { rawTable, type TableData } from "../table/to-table.js";
import { peek } from "./bytes.js";
import { LineIndex } from "./layout/line-index.js";
import { checkWholeSize } from "./limits.js";
import type { Batching } from "./options.js";

const lineEnd = /\r\n|\r(?!$)|\n/;
const advice = "Write one object on each line (JSON Lines).";

/** Python writes NaN and Infinity, which JSON lacks. Within strings they stay. */
function withoutBareWords(text: string): string {
  if (!/NaN|Infinity/.test(text)) return text;
  return text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity/g, (token) =>
    token[0] === '"' ? token : `"${token}"`,
  );
}

function parse(text: string, subject: string): unknown {
  try {
    return JSON.parse(withoutBareWords(text));
  } catch (error) {
    throw new InputError(`${subject} is not valid JSON: ${messageOf(error).replace(/\s+/g, " ")}.`);
  }
}

async function* linesOf(text: AsyncIterable<string>): AsyncIterable<string[]> {
  let rest = "";
  for await (const piece of text) {
    rest += piece;
    checkWholeSize(rest.length, "A line of JSON", advice);
    if (!/[\r\n]/.test(piece)) continue;
    const lines = rest.split(lineEnd);
    rest = lines.pop() as string;
    yield lines;
  }
  yield [rest];
}

async function* readLines(text: AsyncIterable<string>, { batchCells }: Batching): AsyncIterable<RawTable> {
  let collector = new RowCollector();
  let index = new LineIndex("line");
  let line = 0;
  const place = () => `line ${line}`;
  for await (const lines of linesOf(text)) {
    if (collector.cellCount >= batchCells) {
      const batch = collector.finish(index.placeOf.bind(index));
      yield batch;
      collector = new RowCollector(batch.columns.map(({ name }) => name));
      index = new LineIndex("line");
    }
    for (const record of lines) {
      line++;
      if (record.trim() === "") continue;
      collector.add(parse(record, `Line ${line}`), place);
      index.add(line);
    }
  }
  yield collector.finish(index.placeOf.bind(index));
}

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** Finds the table in a document: rows, rows under one key, arrays by column, pandas' two layouts, or one row. */
function tableIn(document: object): TableData {
  if (Array.isArray(document)) return document;
  const { columns, data } = document as Record<string, unknown>;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray))
    return Object.fromEntries(columns.map((name, column) => [name, data.map((row) => row[column])]));
  const fields = Object.values(document);
  const lists = fields.filter((field) => Array.isArray(field) && isObject(field[0]));
  if (lists.length === 1) return lists[0];
  if (fields.every(Array.isArray)) return document as TableData;
  if (!fields.every(isObject)) return [document];
  if (Object.keys(document).every((key) => /^\d+$/.test(key))) return fields;
  const rowNames = [...new Set(fields.flatMap(Object.keys))];
  const cellsOf = (cells: Record<string, unknown>) =>
    rowNames.map((row) => (Object.hasOwn(cells, row) ? cells[row] : null));
  return Object.fromEntries(Object.entries(document).map(([name, cells]) => [name, cellsOf(cells)]));
}

/** Reads JSON Lines as a stream, and any other JSON whole. */
export async function* readJson(text: AsyncIterable<string>, batching: Batching): AsyncIterable<RawTable> {
  const firstLines = (head: readonly string[]) =>
    head
      .join("")
      .trimStart()
      .split(/[\r\n]\s*/, 2);
  const { head, all } = await peek(text, (head) => head.length > 100 || Boolean(firstLines(head)[1]));
  const [first, second = ""] = firstLines(head).map((line) => line.trim());
  if (first.startsWith("{") && first.endsWith("}") && /^[^\]},]/.test(second))
    return yield* readLines(all, batching);
  let whole = "";
  for await (const piece of all) {
    checkWholeSize(whole.length + piece.length, "The JSON file", advice);
    whole += piece;
  }
  yield rawTable(tableIn(parse(whole, "The file") as object));
}
