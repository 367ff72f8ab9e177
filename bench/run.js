// npm run bench -- [suite ...] [--table name ...] [--seeds n]
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { tables } from "./support/datasets.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    table: { type: "string", multiple: true },
    seeds: { type: "string" },
    pinned: { type: "boolean" },
  },
});
const all = readdirSync(new URL("suites", import.meta.url)).map((file) => file.replace(/\.js$/, ""));

if (!values.pinned)
  console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
for (const name of positionals.length > 0 ? positionals : all) {
  if (!all.includes(name)) throw new Error(`There is no suite "${name}". The suites are: ${all.join(", ")}.`);
  const suite = await import(`./suites/${name}.js`);
  if (values.pinned || process.platform !== "linux") {
    await suite.run({
      tableNames: values.table ?? Object.keys(tables),
      seeds: values.seeds && Number(values.seeds),
    });
    continue;
  }
  // Pinning gives both sides the same cores, and counts the engine's compiler and collector threads against us.
  const flags = process.argv.slice(2).filter((argument) => !positionals.includes(argument));
  const command = [`0-${suite.cores - 1}`, process.execPath, process.argv[1], name, "--pinned", ...flags];
  if (spawnSync("taskset", ["-c", ...command], { stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
