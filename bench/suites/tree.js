import { decisionTree } from "darwinfit";
import { compareTrees } from "../support/trees.js";

export const cores = 1;

export async function run({ tableNames, seeds = 5 }) {
  await compareTrees("One full tree", (seed) => decisionTree({ seed }), "tree", { tableNames, seeds });
}
