import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { printTable } from "../support/print.js";
import { shapes, writeShape } from "../support/shapes.js";

export const cores = 2;

const steps = fileURLToPath(new URL("../support/time-steps.js", import.meta.url));

/** `--table` picks shapes by name. Each runs in a process of its own, so that its peak memory is its own. */
export function run({ tableNames }) {
  const named = tableNames.filter((name) => name in shapes);
  const folder = mkdtempSync(join(tmpdir(), "darwinfit-shapes-"));
  const rows = (named.length > 0 ? named : Object.keys(shapes)).map((name) => {
    const path = join(folder, "table.csv");
    writeShape(path, shapes[name]);
    return { table: name, ...JSON.parse(execFileSync(process.execPath, [steps, path])) };
  });
  rmSync(folder, { recursive: true });
  printTable("Every step of a default run, on synthetic tables", rows);
}
