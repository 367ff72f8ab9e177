import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { customers, toCsv } from "../support/customers.js";
import { scratchFolder } from "../support/scratch.js";

const cli = resolve("dist/cli.cjs");
const rows = customers();

function workspace() {
  const folder = scratchFolder();
  const write = (name, text) => writeFileSync(join(folder, name), text);
  write("churn.csv", toCsv(rows));
  return {
    folder,
    write,
    read: (name) => readFileSync(join(folder, name), "utf8"),
    run: (line) => spawnSync(process.execPath, [cli, ...line.split(" ")], { cwd: folder, encoding: "utf8" }),
  };
}

describe("the main job", () => {
  test("tune fills a run folder; predict, evaluate and train --from use it", () => {
    const { run, read, write } = workspace();
    write("new.csv", toCsv(customers(200, 1)));
    const tuned = run("tune churn.csv --target Churn --trials 14 --test new.csv --out run --json");
    const result = JSON.parse(tuned.stdout);
    expect(result).toMatchObject({
      test: { rows: 200 },
      selection: { metric: "auroc" },
      trials: 14,
      positive: "Yes",
    });
    expect(JSON.parse(read("run/result.json"))).toEqual(result);
    expect(read("run/trials.csv").trimEnd().split("\n")).toHaveLength(15);
    expect(read("run/report.html")).toContain("<svg");
    const lines = run("predict run/model.json new.csv").stdout.trimEnd().split("\n");
    expect(lines[0]).toBe("prediction,probability_No,probability_Yes");
    expect(lines).toHaveLength(201);
    expect(JSON.parse(run("evaluate run/model.json new.csv --json").stdout)).toEqual(result.test);
    expect(JSON.parse(run("train new.csv --from run --json").stdout).members).toEqual(result.members);
  });

  test("evaluate and --test read a short file as training read its columns", () => {
    const { run, write } = workspace();
    const file = (lines) => `day\tamount\tversion\ty\n${lines.join("\n")}\n`;
    const line = (row, day, cents, version = row % 4 < 2 ? "1.10" : "1.1") => {
      const isLarge = row % 2 === 0;
      const label = isLarge && version === "1.10" ? "yes" : "no";
      return `${day}/03/2024\t${isLarge ? `2.${501 + row}` : 301 + row}${cents}\t${version}\t${label}`;
    };
    const many = Array.from({ length: 80 }, (_, row) =>
      line(row, 13 + (row % 7), ",50", row % 5 ? undefined : "beta"),
    );
    write("long.tsv", file(many));
    write("short.tsv", file(Array.from({ length: 8 }, (_, row) => line(row, "04", ""))));
    const { test } = JSON.parse(
      run("train long.tsv --target y --model tree --test short.tsv --out run --json").stdout,
    );
    expect(test).toMatchObject({ rows: 8, accuracy: 1 });
    expect(JSON.parse(run("evaluate run short.tsv --json").stdout)).toEqual(test);

    write("one-class.tsv", file([line(1, "04", "")]));
    expect(run("evaluate run one-class.tsv").stderr).toMatch(/auroc is undefined on these rows/);
  });

  test("a run whose readers have left still saves its model, and an export replaces no data", async () => {
    const { folder, run, read } = workspace();
    const line = "train churn.csv --target churn --model tree --out run";
    const child = spawn(process.execPath, [cli, ...line.split(" ")], { cwd: folder });
    child.stdout.destroy();
    child.stderr.destroy();
    expect(await once(child, "exit")).toEqual([0, null]);
    expect(run("export run --format onnx --out churn.csv").stderr).toMatch(/exists and is no ONNX file/);
    expect(read("churn.csv")).toBe(toCsv(rows));
  });

  test("the table labels its selection scores and names the positive class", () => {
    const { stdout } = workspace().run("tune churn.csv --target churn --models tree,logistic --trials 6");
    expect(stdout).toMatch(
      /Selection scores.*default.*tuned.*positive class "Yes".*Test AUROC 0\.\d+ \(95% interval.*baselines/s,
    );
  });

  test("--param reads numbers, words, lists and JSON", () => {
    const { run } = workspace();
    const paramsOf = (line) =>
      JSON.parse(run(`train churn.csv --target churn --json ${line}`).stdout).best.params;
    expect(
      paramsOf(
        '--model tree --param maxDepth=3 --param criterion=entropy --param minSamplesLeaf={"fraction":0.1}',
      ),
    ).toEqual({
      maxDepth: 3,
      criterion: "entropy",
      minSamplesLeaf: { fraction: 0.1 },
    });
    expect(paramsOf("--model mlp --param hiddenLayerSizes=4,2 --param earlyStopping=true")).toEqual({
      hiddenLayerSizes: [4, 2],
      earlyStopping: true,
    });
    expect(paramsOf("--model mlp --param hiddenLayerSizes=4")).toEqual({ hiddenLayerSizes: [4] });
  });

  test("--help shows examples, and every family and metric that is accepted", () => {
    const { run } = workspace();
    expect(run("--help")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("darwinfit tune churn.csv"),
    });
    const help = run("tune --help").stdout;
    for (const flag of ["--models", "--metric"]) {
      const [, choices] = /The choices are: (.*)\./.exec(
        run(`tune churn.csv --target churn ${flag} nothing`).stderr,
      );
      for (const name of choices.split(", ")) expect(help).toContain(name);
    }
  });
});

describe("bad input gets one message and exit 2", () => {
  test.each([
    ["tune none.csv --target churn", /none\.csv/],
    ["tune churn.csv", /--target/],
    ["tune churn.csv --target chrun", /no column "chrun". Did you mean "churn"/],
    ["tune churn.csv --target noise", /regression/],
    ["tune one-class.csv --target churn", /one class/],
    ["tune four-rows.csv --target churn", /cannot make 5 folds/],
    ["tune churn.csv --target churn --trails 3", /Did you mean --trials/],
    ["tune churn.csv --target churn --time soon", /such as 30s/],
    [
      "tune churn.csv --target churn --test-size 2",
      /--test-size must be a number \(at least 0 and below 1\)/,
    ],
    ["tune churn.csv --target churn --space none.json", /--space cannot be read/],
    ["train churn.csv --target churn", /--model/],
    ["train churn.csv --target churn --model tree --param maxDeph=3", /Did you mean "maxDepth"/],
    ["train - --target churn --model tree --test -", /only one table/],
    ["train churn.csv --target churn --model tree --out=", /--out is empty/],
    ["train churn.csv --target xyz --model tree", /no column "xyz"\. The choices are/],
    ["train churn.csv --from nowhere", /nowhere/],
    ["evaluate damaged.json churn.csv", /damaged/],
  ])("%s", (line, message) => {
    const { run, write, folder } = workspace();
    write("one-class.csv", toCsv(rows.filter(({ churn }) => churn === "No")));
    write(
      "four-rows.csv",
      toCsv(["Yes", "No", "Yes", "No"].map((churn, index) => ({ ...rows[index], churn }))),
    );
    write("damaged.json", '{"format":"darwinfit-model","version":1,"classes":["a","b"]}');
    const { status, stdout, stderr } = run(line);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(existsSync(join(folder, "darwinfit-runs"))).toBe(false);
  });

  test("an earlier run survives both a refused and a failed new one", () => {
    const { run, read, folder } = workspace();
    const contents = () => readdirSync(join(folder, "run")).map((name) => [name, read(`run/${name}`)]);
    run("tune churn.csv --target churn --models tree --trials 3 --out run");
    const before = contents();
    expect(run("tune churn.csv --target churn --out run")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--overwrite"),
    });
    expect(
      run("tune churn.csv --target churn --out run --overwrite --folds 100 --test-size 0.9").status,
    ).toBe(2);
    expect(contents()).toEqual(before);
  });
});
