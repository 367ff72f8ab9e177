import { closeSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { randomStream } from "darwinfit";
import { scratchFolder } from "./scratch.js";

/** Synthetic tables of awkward shapes. `levels` lists the category columns by their number of values. */
export const shapes = {
  "200 x 5": { rows: 200, numbers: 5 },
  "2,000 columns": { rows: 3000, numbers: 2000 },
  "100 classes": { rows: 30_000, numbers: 20, classes: 100 },
  "mostly categories": { rows: 50_000, numbers: 2, levels: [2, 3, 4, 5, 8, 12, 20, 30, 50, 80, 150, 400] },
  "half missing": { rows: 50_000, numbers: 30, missing: 0.5 },
  "50,000 values": { rows: 200_000, numbers: 5, levels: [50_000] },
  "100,000 x 50": { rows: 100_000, numbers: 50 },
  "1,000,000 x 50": { rows: 1_000_000, numbers: 50 },
};

/** Writes a table whose `label` follows, with noise, from its first few numbers and all of its categories. */
export function writeShape(path, { rows, numbers, levels = [], classes = 2, missing = 0 }) {
  const random = randomStream(0, "shape");
  const file = openSync(path, "w");
  const names = Array.from({ length: numbers + levels.length }, (_, column) => `c${column}`);
  let text = `${names},label\n`;
  for (let row = 0; row < rows; row++) {
    const values = Array.from({ length: numbers }, () => random.normal());
    const codes = levels.map((count) => random.below(count));
    const signal = values
      .slice(0, 8)
      .reduce((total, value, at) => total + (at % 2 ? value * values[at - 1] : value), 0);
    const score = codes.reduce((total, code) => total + Math.sin(7 * code), signal + random.normal());
    const label = Math.floor(classes / (1 + Math.exp(-score / 2)));
    const cells = values.map((value) => (random.uniform() < missing ? "" : Math.round(value * 1e4) / 1e4));
    text += `${[...cells, ...codes.map((code) => `v${code}`), `k${label}`]}\n`;
    if (text.length < 1e6 && row < rows - 1) continue;
    writeSync(file, text);
    text = "";
  }
  closeSync(file);
}

/** Calls `work` with a folder that holds each shape in turn as table.csv. `--table` picks shapes by name. */
export async function onEachShape(tableNames, work) {
  const named = tableNames.filter((name) => name in shapes);
  using scratch = scratchFolder();
  const folder = scratch.path;
  const results = [];
  for (const table of named.length > 0 ? named : Object.keys(shapes)) {
    writeShape(join(folder, "table.csv"), shapes[table]);
    results.push({ table, ...(await work(folder)) });
  }
  return (part) => results.map((result) => ({ table: result.table, ...result[part] }));
}
