import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { randomStream } from "darwinfit";
import { readTable } from "darwinfit/io";
import { tables } from "../support/datasets.js";
import { measure } from "../support/measure.js";
import { runPeer } from "../support/peer.js";
import { duration, printTable, times } from "../support/print.js";
import { scratchFolder } from "../support/scratch.js";

export const cores = 1;

function repeated(path, count) {
  const text = readFileSync(path, "utf8");
  const bodyStart = text.indexOf("\n") + 1;
  return text.slice(0, bodyStart) + text.slice(bodyStart).repeat(count);
}

function syntheticNumbers(rows, columns) {
  const random = randomStream(0, "reading");
  const line = (cellOf) => `${Array.from({ length: columns }, (_, column) => cellOf(column))}\n`;
  const body = Array.from({ length: rows }, () => line(() => (10 * random.normal()).toFixed(4)));
  return line((column) => `x${column}`) + body.join("");
}

async function compare(name, path) {
  const { seconds, result } = await measure(() => readTable(path), 0.3);
  const peer = runPeer("reading_peer", "read", { path });
  return {
    File: name,
    MB: (statSync(path).size / 1e6).toFixed(1),
    darwinfit: duration(seconds),
    pandas: duration(peer.seconds),
    "Speed-up": times(peer.seconds / seconds),
    Shape: `${result.rows} x ${result.columns.length}`,
    "pandas' shape": peer.shape.join(" x "),
  };
}

export async function run({ tableNames }) {
  const rows = [];
  for (const name of tableNames) rows.push(await compare(name, tables[name].path));
  const large = {
    "telco-churn, 10 times": () => repeated(tables["telco-churn"].path, 10),
    "telco-churn, 100 times": () => repeated(tables["telco-churn"].path, 100),
    "synthetic numbers": () => syntheticNumbers(50_000, 50),
  };
  using scratch = scratchFolder();
  const folder = scratch.path;
  for (const [name, write] of Object.entries(large)) {
    writeFileSync(join(folder, "table.csv"), write());
    rows.push(await compare(name, join(folder, "table.csv")));
  }
  printTable("Reading a CSV file into typed columns", rows);
}
