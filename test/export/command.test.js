import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { decisionTree, exportJavaScript, exportOnnx } from "darwinfit";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/scratch.js";

const cli = fileURLToPath(new URL("../../dist/cli.cjs", import.meta.url));
const model = decisionTree().fit([[0], [1]], ["no", "yes"]);

function exportTo(format, out) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "model.json"), JSON.stringify(model));
  const command = [cli, "export", "model.json", "--format", format, "--out", out];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd, encoding: "utf8" });
  return { status, stdout, stderr, files: readdirSync(cwd), read: (name) => readFileSync(join(cwd, name)) };
}

test.each([
  ["churn.js", "churn.d.ts"],
  ["lib/churn.mjs", "lib/churn.d.mts"],
])("export --format js writes %s and %s", async (out, declarations) => {
  const { stdout, read } = exportTo("js", out);
  expect({ code: String(read(out)), types: String(read(declarations)) }).toEqual(
    await exportJavaScript(model),
  );
  expect(stdout).toBe(`Wrote ${out}\nWrote ${declarations}\n`);
});

test("export --format onnx writes the graph", async () => {
  expect(new Uint8Array(exportTo("onnx", "churn.onnx").read("churn.onnx"))).toEqual(await exportOnnx(model));
});

test.each([
  ["pickle", "churn.pkl", /js.*onnx/],
  ["js", "churn.cjs", /must end in \.mjs or \.js/],
  ["onnx", "./model.json", /could replace a saved model/],
])("--format %s --out %s is refused, and nothing is written", (format, out, message) => {
  const { status, stderr, files } = exportTo(format, out);
  expect({ status, files }).toEqual({ status: 2, files: ["model.json"] });
  expect(stderr).toMatch(message);
});
