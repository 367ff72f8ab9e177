import { describe, expect, test } from "vitest";
import { count, read, readColumn, repeat, valuesOf } from "./support.js";

describe("numbers", () => {
  test.each([
    [
      ["1,5", "1.234,5", "1.234"],
      [1.5, 1234.5, 1234],
    ],
    [
      ["1.5", "1,234.5", "1,234", "12,34,567"],
      [1.5, 1234.5, 1234, 1234567],
    ],
    [
      ["1\u00a0234,5", "1'000", "７"],
      [1234.5, 1000, 7],
    ],
    [
      ["$5", "-$1,200.50", "($3)", " 4 "],
      [5, -1200.5, -3, 4],
    ],
    [
      ["12%", "0.5 %"],
      [12, 0.5],
    ],
    [
      ["12 kg", "3.5kg"],
      [12, 3.5],
    ],
    [
      ["−2", "3-", "+4", ".5", "1E-3"],
      [-2, -3, 4, 0.5, 0.001],
    ],
    [
      ["1", " ", "NA", "?", "-", "None", "#DIV/0!", "2"],
      [1, null, null, null, null, null, null, 2],
    ],
  ])("%j are %j", async (cells, values) => {
    expect(await readColumn(cells)).toMatchObject({ type: "number", values, notices: [] });
  });

  test("1,234 is refused where it could be either, unless an option or another column settles it", async () => {
    await expect(readColumn(["7", "1,234"])).rejects.toThrow(/"1,234" in column "v" \(line 3\).*--decimal/);
    expect((await readColumn(["7", "1,234"], { decimal: "comma" })).values).toEqual([7, 1.234]);
    expect(valuesOf((await read("a;b\n1.234;0,5\n7;2")).columns[0])).toEqual([1234, 7]);
    expect(await readColumn(["7", "1,234"], { separator: "," })).toMatchObject({
      values: [7, 1234],
      notices: [expect.stringContaining("--decimal")],
    });
  });

  test("a style that shows only after thousands of rows still holds for them all", async () => {
    const { values } = await readColumn([
      ...count(3000, (row) => `${row % 900}`),
      ...count(900, (row) => `${row + 1}.000`),
      "0,5",
    ]);
    expect(values.slice(-3)).toEqual([899_000, 900_000, 0.5]);
  });

  test("a few stray words are missing values, counted and shown with their lines", async () => {
    const column = await readColumn([...count(30, (row) => row * 1.5), "about 5", "inf"]);
    expect(column).toMatchObject({ type: "number", missing: 2 });
    expect(column.notices[0]).toMatch(/2 cells.*"about 5" \(line 32\), "inf" \(line 33\)/);
  });

  test.each([
    [[...repeat(["0", "1", "2"], 30), ...repeat(["3+"], 6)]],
    [repeat(["500 mg", "1 kg"], 5)],
    [repeat(["1.2.10", "1.3.11"], 5)],
  ])("a column that only resembles them is a category: %#", async (cells) => {
    expect((await readColumn(cells)).type).toBe("category");
  });
});

describe("times", () => {
  test.each([
    [
      ["0:01:30", "36:00:00.5", ""],
      [90, 129_600.5, null],
    ],
    [
      ["12:05 AM", "2:30 pm", "14:31", "9:00\u202fAM"],
      [300, 52_200, 52_260, 32_400],
    ],
  ])("%j are the seconds %j", async (cells, values) => {
    expect(await readColumn(cells)).toMatchObject({ type: "number", values, notices: [] });
  });

  test.each([[["59:30", "1:02:03"]], [["08:00-09:00", "09:00-10:00"]], [["1:30", "2:15", "45"]]])(
    "%j have no one meaning, and stay categories",
    async (cells) => {
      expect((await readColumn(repeat(cells, 5))).type).toBe("category");
    },
  );

  test("a time among numbers is a stray cell", async () => {
    const column = await readColumn([...count(30, (row) => row * 1.5), "12:30"]);
    expect(column).toMatchObject({ type: "number", missing: 1 });
  });
});

describe("dates", () => {
  test.each([
    ["2024-01-31", "2024-02-01"],
    ["2024/1/31", "2024/2/1"],
    ["31/01/2024", "01/02/2024"],
    ["1/31/24", "2/1/24"],
    ["31.01.2024", "1.2.2024"],
    ["31-Jan-24", "1 February 2024"],
    ["Jan 31, 2024", "Thu, Feb 1st, 2024"],
    ["2024-01-31T02:00+02:00", "2024-02-01 12:00:00 AM"],
  ])("%s and %s are the last of January and the next day", async (...cells) => {
    expect(await readColumn(cells)).toMatchObject({ type: "date", values: ["2024-01-31", "2024-02-01"] });
  });

  test("day and month are never guessed", async () => {
    const cells = ["01/02/2024", "03/04/2024"];
    await expect(readColumn(cells)).rejects.toThrow(/"01\/02\/2024" in column "v" \(line 2\).*--date-order/);
    expect((await readColumn(cells, { dateOrder: "mdy" })).values).toEqual(["2024-01-02", "2024-03-04"]);
  });

  test("a day that does not exist is missing, and a spreadsheet's day number can be declared a date", async () => {
    expect((await readColumn([...count(9, (row) => `2023-02-1${row}`), "2023-02-30"])).missing).toBe(1);
    expect((await readColumn(["45322", "20240201"], { types: { v: "date" } })).values).toEqual([
      "2024-01-31",
      "2024-02-01",
    ]);
  });
});

describe("categories", () => {
  test("spellings that differ in case, spacing or Unicode form are one, with a notice", async () => {
    const column = await readColumn([
      "Café bar",
      "Café bar",
      "CAFÉ  BAR",
      " Cafe\u0301 bar",
      "Shop",
      "m",
      "M",
      "m",
      "M",
    ]);
    expect(column.reason).toBe("it holds 3 categories");
    expect(column.notices[0]).toContain('"CAFÉ  BAR" as "Café bar"');
  });

  test("case is kept where it carries the meaning", async () => {
    expect((await readColumn(repeat(["AA", "Aa", "aa"], 4))).reason).toBe("it holds 3 categories");
  });

  test.each([
    [["male", "female", "NA", "?"], 2],
    [["EU", "APAC", "NA"], 0],
    [["K", "Cl", "Na"], 0],
    [["None", "Some", "-"], 0],
  ])("of %j, %i are missing", async (cells, missing) => {
    expect((await readColumn(cells)).missing).toBe(missing);
  });
});

describe("ids, free text and constants are told from features", () => {
  const scattered = (row) => 1000 + ((row * 7919) % 90_001);
  test.each([
    ["obs_label", (row) => row + 1, "id"],
    ["CustomerId", scattered, "id"],
    ["Employee Number", (row) => 3 + 2 * row, "id"],
    ["code", (row) => `A${scattered(row)}`, "id"],
    ["story", (row) => `we spoke for ${row} minutes today`, "text"],
    ["site", () => "north", "constant"],
    ["signup_date", (row) => 45_000 + 3 * row, "date"],
    ["salary", (row) => 45_000 + 3 * row, "number"],
    ["income", scattered, "number"],
    ["Reynolds number", scattered, "number"],
    ["amount_paid", scattered, "number"],
    ["year", (row) => 1950 + row, "number"],
    ["age", (row) => row, "number"],
    ["store_id", (row) => row % 7, "number"],
    ["flag", (row) => (row % 9 ? "" : "x"), "category"],
    ["answer", (row) => `I do ${row % 2 ? "not " : ""}agree with this`, "category"],
  ])("%s", async (name, cellOf, type) => {
    expect((await readColumn(count(60, cellOf), { name })).type).toBe(type);
  });

  test("a type can be overridden, by a name in any case, and keeps the cells' text", async () => {
    const zips = count(900, (row) => `0${1000 + row}`);
    expect(await readColumn(zips, { name: "Zip Code", types: { zip_code: "category" } })).toMatchObject({
      type: "category",
      values: zips,
    });
    await expect(readColumn(zips, { name: "zip", types: { zap: "id" } })).rejects.toThrow(
      'Did you mean "zip"',
    );
    await expect(readColumn(zips, { types: { v: "string" } })).rejects.toThrow(
      /must be "number" or "category"/,
    );
  });
});
