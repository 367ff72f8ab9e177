import { readTable } from "darwinfit/io";
import * as fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { customers } from "../support/customers.js";
import { contentsOf, count, inPieces, read, valuesOf } from "./support.js";

test("one table, written in any dialect and cut into any pieces, reads back the same", async () => {
  const rows = customers(700).map((row) => ({
    ...row,
    plan: `${row.plan} "é😀", ;|`,
    charge: Math.round(row.charge * 3170) / 100,
  }));
  const names = Object.keys(rows[0]);
  const expected = names.map((name) => [name, rows.map((row) => row[name] || 0)]);
  const formats = ["en-US", "de-DE", "fr-FR", "de-CH"].map(
    (locale) => new Intl.NumberFormat(locale, { signDisplay: "negative" }),
  );
  const dialect = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t", "|"),
    newline: fc.constantFrom("\n", "\r\n", "\r"),
    quotes: fc.boolean(),
    format: fc.constantFrom(...formats),
    start: fc.constantFrom("", "\ufeff", "Customers\n\n"),
    end: fc.constantFrom("", "\n", "\r\n\r\n"),
    pieceSize: fc.integer({ min: 20, max: 9000 }),
  });
  const readsBack = async ({ format, start, end, pieceSize, ...style }) => {
    const cells = rows.map((row) =>
      Object.values(row).map((cell) => (typeof cell === "number" ? format.format(cell) : cell)),
    );
    const bytes = Buffer.from(start + Papa.unparse([names, ...cells], style) + end);
    expect(contentsOf(await readTable(inPieces(bytes, pieceSize)))).toEqual(expected);
  };
  await fc.assert(fc.property(dialect, readsBack), { seed: 1, numRuns: 25 });
});

test("any text that another library writes as CSV reads back cell for cell", async () => {
  const cell = fc.string({
    unit: fc.constantFrom("a", "b", "é", "😀", '"', ",", " ", "\r\n"),
    maxLength: 20,
  });
  const readsBack = async (rows, pieceSize) => {
    const cells = count(900, (row) => ["x", "y", ...rows[row % rows.length]]);
    const bytes = Buffer.from(Papa.unparse([["p", "q", "r", "s"], ...cells]));
    const table = await readTable(inPieces(bytes, pieceSize), {
      separator: ",",
      types: { r: "text", s: "text" },
    });
    expect(table.columns.map(valuesOf)).toEqual(
      count(4, (column) => cells.map((row) => row[column] || null)),
    );
  };
  const rows = fc.array(fc.tuple(cell, cell), { minLength: 1 });
  await fc.assert(fc.property(rows, fc.integer({ min: 50, max: 999 }), readsBack), {
    seed: 2,
    numRuns: 20,
  });
});

test("numbers are read to the last bit, as Number reads them", async () => {
  const doubles = await fc.sample(fc.double({ noNaN: true, noDefaultInfinity: true }), {
    seed: 3,
    numRuns: 2000,
  });
  const usual = count(9000, (row) => Math.sin(row) * 10 ** ((row % 23) - 8));
  const texts = [
    ...usual.map((value, row) => value.toFixed(row % 19)),
    ...usual.map(String),
    ...doubles.map(String),
  ];
  const table = await read(`v,w\n${texts.map((text) => `${text},a`).join("\n")}`);
  expect(valuesOf(table.columns[0])).toEqual(texts.map(Number));
});

test("tens of thousands of different values stay apart", async () => {
  const texts = count(40_000, (row) => `key-${((row * 7919) % 30_011).toString(36)}-é`);
  const [column] = (await read(`v,w\n${texts.map((text) => `${text},a`).join("\n")}`)).columns;
  expect(valuesOf(column)).toEqual(texts);
  expect(column.cells.values).toHaveLength(30_012);
});
