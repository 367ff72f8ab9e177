import { join } from "node:path";
import { printTable } from "../support/print.js";
import { onEachShape } from "../support/shapes.js";
import { stepsInBrowser } from "../support/steps-in-browser.js";

export const cores = 2;

export async function run({ tableNames }) {
  const rowsOf = await onEachShape(tableNames, (folder) => stepsInBrowser(join(folder, "table.csv")));
  printTable("A default run in Chromium, on synthetic tables", rowsOf("fitting"));
  printTable("Shipping its model, in Chromium", rowsOf("shipping"));
}
