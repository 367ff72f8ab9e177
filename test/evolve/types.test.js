import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

test("the types of genes and fitness are inferred from the space and the direction", () => {
  const paths = ["../../node_modules/@typescript/native/bin/tsc", "types"];
  const [compiler, project] = paths.map((path) => fileURLToPath(new URL(path, import.meta.url)));
  const checked = spawnSync(process.execPath, [compiler, "--project", project], { encoding: "utf8" });
  expect(checked).toMatchObject({ stdout: "", status: 0 });
});
