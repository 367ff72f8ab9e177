import { randomForest } from "darwinfit";
import { compareTrees } from "../support/trees.js";

export const cores = 1;

export async function run({ tableNames, seeds = 3 }) {
  const settings = { tableNames, seeds };
  await compareTrees("A forest of 100 trees", (seed) => randomForest({ seed }), "forest", settings);
  await compareTrees(
    "100 extra trees",
    (seed) => randomForest({ seed, extraTrees: true }),
    "extra",
    settings,
  );
}
