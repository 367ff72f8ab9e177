import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { cli } from "../support/command.js";
import { measure } from "../support/measure.js";
import { duration, printTable } from "../support/print.js";
import { onEachShape } from "../support/shapes.js";

export const cores = 2;

const steps = fileURLToPath(new URL("../support/steps-in-node.js", import.meta.url));

const commands = {
  inspect: "inspect table.csv",
  "train a tree": "train table.csv --target label --model tree --param maxDepth=8 --out run --overwrite",
  predict: "predict model.json table.csv --out predictions.csv",
  evaluate: "evaluate model.json table.csv",
  export: "export model.json --format js --out model.mjs",
};

async function timeCommands(cwd) {
  const row = {};
  for (const [name, line] of Object.entries(commands)) {
    const run = () => execFileSync(process.execPath, [cli, ...line.split(" ")], { cwd, stdio: "ignore" });
    row[name] = duration((await measure(run, 0)).seconds);
  }
  return row;
}

/** The library has a process of its own for each shape, so that its peak memory is its own. */
export async function run({ tableNames }) {
  const rowsOf = await onEachShape(tableNames, async (folder) => ({
    ...JSON.parse(execFileSync(process.execPath, [steps, folder])),
    commands: await timeCommands(folder),
  }));
  printTable("A default run through the library, on synthetic tables", rowsOf("fitting"));
  printTable("Shipping its model", rowsOf("shipping"));
  printTable("The command line, as whole processes", rowsOf("commands"));
}
