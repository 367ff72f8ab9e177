import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cli, runCommand } from "../support/command.js";
import { tables } from "../support/datasets.js";
import { median } from "../support/measure.js";
import { duration, printTable, times } from "../support/print.js";
import { scratchFolder } from "../support/scratch.js";

export const cores = 2;

const rounds = 15;
const sample = fileURLToPath(new URL("../../examples/data/synthetic-churn.csv", import.meta.url));
/** Loading grows with the model, and phoneme's blend is among the larger ones. */
const tunedTables = {
  "synthetic-churn": { path: sample, target: "churned" },
  "telco-churn": tables["telco-churn"],
  phoneme: tables.phoneme,
};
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
  const predictJob = ([name, { path, target }]) => {
    const run = join(folder, name);
    runCommand("tune", path, "--target", target, "--out", run);
    const megabytes = (statSync(join(run, "model.json")).size / 1e6).toFixed(1);
    const tenRows = write(`${name}.csv`, readFileSync(path, "utf8").split("\n", 11).join("\n"));
    return [
      `darwinfit predict, 10 rows of ${name} (a model of ${megabytes} MB)`,
      [cli, "predict", run, tenRows],
    ];
  };
  return [
    ["node, on an empty file", [write("empty.cjs", "")]],
    ["darwinfit --help", [cli, "--help"]],
    ...Object.entries(tunedTables).map(predictJob),
    ...entryPoints.map((name, index) => [
      `import "${name}"`,
      [write(`import-${index}.mjs`, `import ${JSON.stringify(import.meta.resolve(name))};`)],
    ]),
  ];
}

export async function run() {
  using scratch = scratchFolder();
  const folder = scratch.path;
  const jobs = jobsIn(folder);
  // The jobs take turns, so that a slow moment of the machine falls on all of them.
  const timings = Array.from({ length: rounds }, () => jobs.map(([, words]) => secondsOf(words)));
  const seconds = jobs.map((_, job) => median(timings.map((round) => round[job])));
  printTable(
    "A whole process, with models from a default tune",
    jobs.map(([name], job) => ({
      Job: name,
      Time: duration(seconds[job]),
      "Bare starts": times(seconds[job] / seconds[0]),
    })),
  );
}
