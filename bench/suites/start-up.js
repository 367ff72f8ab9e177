import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cli, runCommand } from "../support/command.js";
import { median } from "../support/measure.js";
import { duration, printTable, times } from "../support/print.js";

export const cores = 2;

const rounds = 15;
const table = fileURLToPath(new URL("../../examples/data/synthetic-churn.csv", import.meta.url));
const entryPoints = ["darwinfit", "darwinfit/evolve", "darwinfit/io", "darwinfit/predict"];
/** Extra certificates are read at every start, the bare one too, which would flatter each ratio. */
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

function secondsOf(words) {
  const start = performance.now();
  execFileSync(process.execPath, words, { env, stdio: "pipe" });
  return (performance.now() - start) / 1000;
}

function jobsIn(folder) {
  const write = (name, text) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  runCommand("tune", table, "--target", "churned", "--out", join(folder, "run"));
  const tenRows = write("ten.csv", readFileSync(table, "utf8").split("\n", 11).join("\n"));
  return [
    ["node, on an empty file", [write("empty.cjs", "")]],
    ["darwinfit --help", [cli, "--help"]],
    ["darwinfit predict, 10 rows", [cli, "predict", join(folder, "run"), tenRows]],
    ...entryPoints.map((name, index) => [
      `import "${name}"`,
      [write(`import-${index}.mjs`, `import ${JSON.stringify(import.meta.resolve(name))};`)],
    ]),
  ];
}

export async function run() {
  const folder = mkdtempSync(join(tmpdir(), "darwinfit-start-up-"));
  try {
    const jobs = jobsIn(folder);
    // The jobs take turns, so that a slow moment of the machine falls on all of them.
    const timings = Array.from({ length: rounds }, () => jobs.map(([, words]) => secondsOf(words)));
    const seconds = jobs.map((_, job) => median(timings.map((round) => round[job])));
    printTable(
      "A whole process, with a default-tuned model of the bundled table",
      jobs.map(([name], job) => ({
        Job: name,
        Time: duration(seconds[job]),
        "Bare starts": times(seconds[job] / seconds[0]),
      })),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}
