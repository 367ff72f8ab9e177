import { describe, expect, test } from "vitest";
import { contentsOf, count, read } from "./support.js";

const header = "city,size,price,sold";
const rows = count(
  8,
  (row) => `${["Oslo", "Bern"][row % 2]},${(row * 7) % 5},${row}.5,${row % 3 ? "yes" : "no"}`,
);
const lines = [header, ...rows];
const clean = contentsOf(await read(lines.join("\n")));
const names = (table) => table.columns.map(({ name }) => name);

describe("a file reads as its clean twin", () => {
  test.each([
    ["a byte order mark", `\ufeff${lines.join("\n")}`],
    ["mixed line ends", lines.map((line, row) => line + ["\n", "\r\n", "\r"][row % 3]).join("")],
    ["a sep= line", `sep=:\n${lines.join("\n").replaceAll(",", ":")}`],
    ["blank rows and bare separators", `\n${lines.join("\n,,,\n \n")}\n , ,,\n\n`],
    ["empty trailing columns", lines.map((line) => `${line},,`).join("\n")],
    ["a trailing separator in the rows only", [header, ...rows.map((line) => `${line},`)].join("\n")],
    ["a trailing separator in the header only", [`${header},`, ...rows].join("\n")],
    ["spaces before quotes", lines.map((line) => line.replace(/[^,]+/g, ' "$&"')).join("\n")],
  ])("with %s, in silence", async (_, text) => {
    const table = await read(text);
    expect([contentsOf(table), table.notices]).toEqual([clean, []]);
  });

  test.each([
    ["a title", ["Sales, by city", "", ...lines], /1 line above the table, from line 1: "Sales"/],
    ["export notes", ["Exported:,2024-01-31,,", "Rows:,8,,", ",,,", ...lines], /2 lines above/],
    ["group names", ["place,house,house,outcome", ...lines], /1 line above/],
    ["a row of units", [header, ",m²,€,", ...rows], /line 2, which holds units/],
    [
      "a second title and header",
      [header, ...rows.slice(0, 4), "South,,,", header, ...rows.slice(4)],
      /line 6, a title.*line 7, a repeated header/,
    ],
    ["a totals row", [...lines, "Total,14,32,"], /line 10, a row of totals/],
    ["a footer", [...lines, "", "Source: the land registry"], /line 11, a note/],
    ["a comment", [header, rows[0], "# checked", ...rows.slice(1)], /line 3, a comment/],
  ])("with %s, and says what it skipped", async (_, given, notice) => {
    const table = await read(given.join("\n"));
    expect(contentsOf(table)).toEqual(clean);
    expect(table.notices.join(" ")).toMatch(notice);
  });
});

describe("data is never taken for anything else", () => {
  test.each([
    ["a last row that is named Total", [...lines, "Total,3,1.5,yes"]],
    ["a last row named Total among only numbers", ["firm,a,y", "Esso,5,1", "Eni,7,0", "Total,6,1"]],
    ["a row with one value, first", [header, "Oslo,,,", ...rows]],
    ["a row with one value, last", [...lines, "Oslo,,,"]],
    ["a first row of missing markers and new categories", [header, "Rome,NA,?,maybe", ...rows]],
    ["a first row with a stray word", [header, "Rome,big,1.5,yes", ...rows]],
    ["a row that starts as the header does", [...lines, "city,1,2,no"]],
    ["an id that starts with #", [...lines, "# 12,1,2,no"]],
  ])("%s", async (_, given) => {
    const table = await read(given.join("\n"));
    expect([table.rows, names(table)]).toEqual([given.length - 1, given[0].split(",")]);
  });
});

describe("names", () => {
  test("a missing header is noticed, or can be declared", async () => {
    const found = await read(rows.join("\n"));
    expect([found.rows, names(found)]).toEqual([8, ["column1", "column2", "column3", "column4"]]);
    expect(found.notices[0]).toContain("--header");
    expect((await read(lines.join("\n"), { header: false })).rows).toBe(9);
    expect((await read(rows.join("\n"), { header: true })).rows).toBe(7);
  });

  test.each(["0,1,2", "2019,2020,2021"])("numbers such as %s can be a header", async (given) => {
    expect(names(await read(`${given}\n5,3,9\n4,8,1\n7,2,2`))).toEqual(given.split(","));
  });

  test("repeated names are numbered, past any that is taken", async () => {
    expect(names(await read("a,a,a_2,A\n1,2,3,4"))).toEqual(["a", "a_3", "a_2", "A"]);
  });

  test.each([`,${header}`, header])("an unnamed index under %s is an id", async (top) => {
    const table = await read([top, ...rows.map((line, row) => `${row + 1},${line}`)].join("\n"));
    expect([table.columns[0].type, contentsOf(table).slice(1)]).toEqual(["id", clean]);
  });
});

describe("a broken file is refused with the line and the reason", () => {
  test.each([
    [[header, rows[0], "Oslo,1,2,3,yes", ...rows], /Line 3 has 5 cells, but the header has 4/],
    [[...lines, "Oslo,1"], /Line 10 has 2 cells/],
    [[header, '"Os\nlo",1,2,no', "", "Bern,1,no", ...rows], /Line 5 has 3 cells/],
    [[...lines, '"Oslo,1,2,no', ...rows], /Line 10 opens a quote/],
    [[header, ...rows.map((line) => line.replace(".", ","))], /Line 2 has 5 cells/],
    [[header], /no data rows/],
    [[" ", ""], /empty/],
  ])("%#", async (given, message) => {
    await expect(read(given.join("\n"))).rejects.toThrow(message);
  });
});
