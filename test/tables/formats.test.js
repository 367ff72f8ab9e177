import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { readTable, toTable } from "darwinfit/io";
import { describe, expect, test } from "vitest";
import { toCsv } from "../support/customers.js";
import { contentsOf, count, inPieces, read } from "./support.js";

/** The table of scripts/fixtures/tables.py. */
const rows = count(12, (row) => ({
  visits: (7 * row) % 11,
  charge: row === 2 ? null : row * 1.125,
  plan: ["basic", "plus", "gold"][row % 3],
  joined: new Date(Date.UTC(2024, 0, 1 + 9 * row)).toISOString().slice(0, 10),
  active: row % 2 === 0,
}));
const names = Object.keys(rows[0]);
const columns = Object.fromEntries(names.map((name) => [name, rows.map((row) => row[name])]));
const csv = toCsv(rows);
const lines = rows.map((row) => JSON.stringify(row)).join("\r\n");
const fixture = (name, options) => readTable(new URL(`../fixtures/${name}`, import.meta.url), options);

describe("every source gives the same table", () => {
  test.each([
    ["CSV", () => read(csv)],
    ["gzipped TSV", () => readTable(gzipSync(csv.replaceAll(",", "\t")))],
    [
      "gzip that was appended to",
      () => readTable(Buffer.concat([csv.slice(0, 70), csv.slice(70)].map((part) => gzipSync(part)))),
    ],
    ["UTF-16", () => readTable(Buffer.from(`\ufeff${csv}`, "utf16le"), { encoding: "utf-16le" })],
    ["a File", () => readTable(new File([csv], "table.csv"))],
    ["a Node stream", () => readTable(Readable.from(inPieces(gzipSync(lines), 1)))],
    ["JSON", () => read(JSON.stringify(rows, null, 2))],
    ["JSON under a key", () => read(JSON.stringify({ count: 12, rows }))],
    ["JSON by column", () => read(JSON.stringify(columns))],
    [
      "JSON with columns and data",
      () => read(JSON.stringify({ columns: names, data: rows.map(Object.values) })),
    ],
    ["JSON Lines with Python's NaN", () => read(lines.replace("null", "NaN"))],
    ["Parquet", () => fixture("table.parquet")],
    ["xlsx with a cover sheet, a title and totals", () => fixture("table.xlsx")],
    [
      "row objects",
      () =>
        toTable(rows.map((row) => ({ ...row, visits: BigInt(row.visits), joined: new Date(row.joined) }))),
    ],
    ["typed arrays", () => toTable({ ...columns, visits: Int32Array.from(columns.visits) })],
  ])("%s", async (_, load) => {
    const table = await load();
    expect(table.columns.map(({ type }) => type)).toEqual([
      "number",
      "number",
      "category",
      "date",
      "category",
    ]);
    const asText = (entries) => entries.map(([name, values]) => [name, values.map(String)]);
    expect(asText(contentsOf(table))).toEqual(asText(Object.entries(columns)));
  });

  test("a sheet is chosen by name or number", async () => {
    expect((await fixture("table.xlsx", { sheet: "customer data" })).rows).toBe(12);
    await expect(fixture("table.xlsx", { sheet: 1 })).rejects.toThrow("no data rows");
    await expect(fixture("table.xlsx", { sheet: "Covers" })).rejects.toThrow('Did you mean "Cover"');
  });

  test("a workbook's times and durations are read as those of a CSV file are", async () => {
    const text = "start,wait,born\n00:00:00,0:07:00,1900-06-01\n14:30:59,36:00:00,1985-02-03\n";
    const contents = contentsOf(await fixture("times.xlsx"));
    expect(contents).toEqual(contentsOf(await read(text)));
    expect(contents[1]).toEqual(["wait", [420, 129_600]]);
  });

  test("windows-1252 is read when it is named", async () => {
    const table = await readTable(Buffer.from("a,b\ncaf\xe9 \x80,1\nbar,2", "latin1"), {
      encoding: "windows-1252",
    });
    expect(contentsOf(table)[0][1]).toEqual(["café €", "bar"]);
  });

  test("a signal stops the reading, and progress counts bytes", async () => {
    const seen = [];
    await read(csv, { onProgress: (bytes) => seen.push(bytes) });
    expect(seen).toEqual([csv.length]);
    await expect(read(csv, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: "AbortError" });
  });
});

describe("what cannot be read is refused with the cause", () => {
  test.each([
    ["Latin-1 bytes", () => Buffer.from("a,b\ncaf\xe9,1", "latin1"), /--encoding/],
    ["UTF-16 with no mark", () => Buffer.from(csv, "utf16le"), /--encoding/],
    ["a path to nothing", () => "no/such/file.csv", /no such file/],
    ["cut gzip", () => gzipSync(csv).subarray(0, 60), /as gzip/],
    ["cut Parquet", () => Buffer.from("PAR1 and no more"), /as Parquet/],
    ["cut xlsx", () => Buffer.from("PK\x03\x04 and no more of it at all"), /as an xlsx/],
    ["a broken line of JSON", () => Buffer.from(`${lines}\n{"visits":`), /Line 13 is not valid JSON/],
    ["JSON under a comment", () => Buffer.from(`// note\n${JSON.stringify(rows)}`), /not valid JSON/],
    ["too many columns", () => Buffer.from("a,".repeat(50_000)), /limit of 20,000 columns/],
    ["too long a cell", () => Buffer.from(`a,b\n1,${"x".repeat(3e6)}`), /Line 2 is longer than the limit/],
    [
      "a quote that never ends",
      () => Buffer.from(`${csv}"${"x\n".repeat(2e6)}`),
      /Line 14 is longer than the limit/,
    ],
    ["a gzip bomb", () => Buffer.concat([gzipSync(csv), ...count(200, () => blanks)]), /unpacks to more/],
  ])("%s", async (_, source, message) => {
    await expect(readTable(source())).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringMatching(message),
    });
  });
  const blanks = gzipSync(`${" ".repeat(2 ** 19)}\n`);

  test("columns of different lengths, and rows that are no objects", () => {
    expect(() => toTable({ a: [1, 2], b: [1] })).toThrow('Column "b" has 1 rows, but "a" has 2');
    expect(() => toTable([{ a: 1 }, [2]])).toThrow("row 1 is [2]");
  });
});
