import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { decisionTree, exportJavaScript, train } from "darwinfit";
import { describe, expect, test } from "vitest";
import { largestDifference } from "../support/data.js";
import { scratchFolder } from "../support/scratch.js";
import { awkwardRows, familyParams, mixedTable } from "./support.js";

const resolve = createRequire(import.meta.url).resolve;
const compiler = join(resolve("@typescript/native/package.json"), "../bin/tsc");

/** Runs an exported module in an empty folder, on an engine with neither WebAssembly nor eval. */
function runModule(code, rows) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "model.mjs"), code);
  const program = `
    delete globalThis.WebAssembly;
    const { classes, predict, predictProba } = await import("./model.mjs");
    const rows = JSON.parse(fs.readFileSync(0, "utf8"));
    console.log(JSON.stringify({ classes, labels: predict(rows), probabilities: predictProba(rows) }));`;
  const flags = ["--disallow-code-generation-from-strings", "--input-type=module", "-e", program];
  return JSON.parse(execFileSync(process.execPath, flags, { cwd, input: JSON.stringify(rows) }));
}

function typeErrors(types, program) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "model.d.mts"), types);
  writeFileSync(
    join(cwd, "use.mts"),
    `import { classes, predict, predictProba } from "./model.mjs";\n${program}`,
  );
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--lib", "es5", "use.mts"];
  return spawnSync(process.execPath, [compiler, ...flags], { cwd, encoding: "utf8" }).stdout;
}

describe("the exported module", () => {
  test.each(Object.keys(familyParams))(
    "agrees with predict for %s, with missing and unseen cells",
    async (family) => {
      const data = mixedTable({ classes: 3 });
      const { model } = await train({
        data,
        target: "outcome",
        model: family,
        params: familyParams[family],
        testSize: 0,
      });
      const rows = awkwardRows();
      const { classes, labels, probabilities } = runModule((await exportJavaScript(model)).code, rows);
      expect(classes).toEqual(model.classes);
      expect(labels).toEqual(model.predict(rows));
      expect(largestDifference(probabilities, model.predictProba(rows))).toBeLessThan(1e-5);
    },
  );

  test("takes rows of numbers for a model of a matrix, and keeps the labels' type", async () => {
    const { code, types } = await exportJavaScript(decisionTree().fit([[0], [1]], [-1, 1]));
    expect(runModule(code, [[1], [0]]).labels).toEqual([1, -1]);
    expect(types).toContain("export type Label = -1 | 1;");
  });

  test("keeps odd names and labels as text, and its types check rows and labels", async () => {
    const [name, label] = ['a "b" */ </script> `c` \\', "it's $& \u2028 </script> é"];
    const data = Array.from({ length: 60 }, (_, row) => ({
      [name]: (row % 2) + row / 100,
      ["__proto__"]: ["x", "y", '"'][row % 3],
      outcome: row % 2 ? label : "plain",
    }));
    const { model } = await train({ data, target: "outcome", model: "tree", keep: [name], testSize: 0 });
    const { code, types } = await exportJavaScript(model);
    expect(code).not.toContain("</script");
    expect(runModule(code, data).labels).toEqual(data.map((row) => row.outcome));
    const [first, second] = model.toJSON().inputs.map((input) => JSON.stringify(input.name));
    const program = `
      const row = { ${first}: 1, [${second}]: "unseen" };
      const label: ${model.classes.map((each) => JSON.stringify(each)).join(" | ")} = predict([row])[0];
      const share: number = predictProba([{ ...row, ${first}: null }])[0][classes.length - 1];
      // @ts-expect-error A column is absent.
      predict([{ ${first}: 1 }]);
      // @ts-expect-error There is no such class.
      predict([row])[0] === "other";`;
    expect(typeErrors(types, program)).toBe("");
  });
});

test("darwinfit/predict is under 15 kB gzipped, and has no import, WebAssembly or eval", () => {
  const source = readFileSync(resolve("darwinfit/predict"), "utf8");
  expect(gzipSync(source).length).toBeLessThan(15_000);
  expect(source).not.toMatch(/\bimport\s*[({"*]|\brequire\(|\bWebAssembly\b|\beval\b|\bFunction\(/);
});
