import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { train } from "darwinfit";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { customers, toCsv } from "../support/customers.js";
import { scratchFolder } from "../support/scratch.js";
import { count } from "./support.js";

const dated = (rows) =>
  rows.map((row, index) => ({ ...row, joined: `${1 + (index % 28)}/${1 + (index % 11)}/2023` }));
const { model } = await train({ data: dated(customers()), target: "churn", model: "logistic" });
const fresh = dated(customers(30, 1));

/** Runs a command in a folder that holds model.json and these files. */
function run(line, { input, ...files }) {
  const cwd = scratchFolder();
  for (const [name, text] of Object.entries({ "model.json": JSON.stringify(model), ...files }))
    writeFileSync(join(cwd, name), text);
  const options = { cwd, input, encoding: "utf8", maxBuffer: 2 ** 28 };
  const result = spawnSync(process.execPath, [resolve("dist/cli.cjs"), ...line.split(" ")], options);
  return {
    ...result,
    cwd,
    records: () => Papa.parse(result.stdout, { header: true, skipEmptyLines: true }).data,
  };
}

describe("predict", () => {
  test("gives one row for each data row of a long file in another style, at full precision", () => {
    const rows = dated(customers(45_000, 2)).map((row, index) => ({ id: `${index}.50`, ...row }));
    const german = `Export\n${toCsv(rows)
      .replaceAll(",", ";")
      .replace(/(?<=;-?\d+)\./g, ",")};;;;;;\n`;
    const records = run("predict model.json - --keep ID", { input: german }).records();
    const expected = model.predictProba(rows).map(([, yes], row) => `${rows[row].id} ${yes}`);
    expect(records.map(({ id, probability_Yes }) => `${id} ${probability_Yes}`).join()).toBe(expected.join());
  });

  test("applies a threshold, explains, and says what is new", () => {
    const rows = [{ ...fresh[0], plan: "iron" }, ...fresh];
    const { records, stderr } = run("predict model.json new.csv --threshold 0 --explain", {
      "new.csv": toCsv(rows),
    });
    expect(new Set(records().map(({ prediction }) => prediction))).toEqual(new Set(["Yes"]));
    expect(records().map(({ reason_1 }) => reason_1)).toEqual(
      model.explain(rows).map(({ reasons }) => reasons[0].column),
    );
    expect(stderr).toMatch(/"plan" has 1 row with a new category/);
  });

  test("reads an ambiguous date as training did, and says so", () => {
    const { records, stderr } = run("predict model.json -", {
      input: toCsv([{ ...fresh[0], joined: "1/2/2023" }]),
    });
    expect(+records()[0].probability_No).toBe(
      model.predictProba([{ ...fresh[0], joined: "2023-02-01" }])[0][0],
    );
    expect(stderr).toContain("--date-order");
  });

  test("stops if later rows show that it read the first ones' dates wrongly, and keeps the earlier output", () => {
    const rows = count(45_000, (row) => ({ ...fresh[0], joined: row < 44_999 ? "1/2/2023" : "1/13/2023" }));
    const { status, stderr, cwd } = run("predict model.json - --out out.csv", {
      input: toCsv(rows),
      "out.csv": "old",
    });
    expect([status, stderr]).toEqual([2, expect.stringContaining("--date-order mdy")]);
    expect([readdirSync(cwd).sort(), readFileSync(join(cwd, "out.csv"), "utf8")]).toEqual([
      ["model.json", "out.csv"],
      "old",
    ]);
  });

  test("writes users' text so that it is neither a formula nor a control code", () => {
    const notes = ["=SUM(A1)", " @cmd", "-2+3", "-2.5", "a;=b", "\u001b[2J", 'say "hi"'];
    const input = JSON.stringify(notes.map((note) => ({ ...fresh[20], note })));
    const { records, stdout } = run("predict model.json - --keep note", { input });
    expect(records().map(({ note }) => note)).toEqual([
      "'=SUM(A1)",
      "' @cmd",
      "'-2+3",
      "-2.5",
      "a;=b",
      "\\u001b[2J",
      'say "hi"',
    ]);
    expect(stdout).toContain('"a;=b"');
  });

  test.each([
    ["predict model.json new.csv --out new.csv", /a file that this command reads/],
    ["predict new.csv model.json", /not a model/],
    ["predict model.json new.csv --threshold 30", /--threshold must be/],
  ])("refuses %s", (line, message) => {
    expect(run(line, { "new.csv": toCsv(fresh) })).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });
});

describe("inspect", () => {
  const input = "Title\nsize;colour\u001b;zip\n1,5;red;10\n ;Red;20\n2;red;10\n3;blue;10\n";

  test("gives each column's type, reason, counts and examples, and what was skipped or merged", () => {
    const { rows, columns, notices } = JSON.parse(
      run("inspect - --json --type zip=category", { input }).stdout,
    );
    expect(rows).toBe(4);
    expect(columns).toMatchObject([
      {
        name: "size",
        type: "number",
        missing: 1,
        distinct: 3,
        examples: [1.5, 2, 3],
        reason: expect.stringContaining("comma"),
      },
      { type: "category", missing: 0, distinct: 2, examples: ["red", "blue"] },
      { name: "zip", type: "category", distinct: 2 },
    ]);
    expect(notices).toEqual([expect.stringContaining("Title"), expect.stringContaining('"Red" as "red"')]);
  });

  test("prints a table with no control codes", () => {
    const { stdout } = run("inspect -", { input });
    expect(stdout).toMatch(/4 rows, 3 columns.*size +number +1 +3 +1\.5, 2, 3/s);
    expect(stdout).not.toContain("\u001b");
  });
});
