// Evolving a decision tree's hyper-parameters: node examples/c-evolve-tree.js [table.csv] [seed]
// IBM publishes the Telco table in its GitHub repository telco-customer-churn-on-icp4d, as
// data/Telco-Customer-Churn.csv. With no file, this runs on the bundled synthetic table.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { choice, plotEvolution, plotRoc, train, trainTestSplit, tune } from "darwinfit";
import Papa from "papaparse";
import { protocol } from "./c-protocol.js";

const file = process.argv[2] || new URL("data/synthetic-churn.csv", import.meta.url);
const seed = Number(process.argv[3] ?? 0);

// Row objects, so that trainTestSplit can divide them. In both tables the target comes last.
const { data: rows, meta } = Papa.parse(await readFile(file, "utf8"), { header: true, skipEmptyLines: true });
const target = meta.fields.at(-1);
const labels = rows.map((row) => row[target]);
const { XTrain, XTest, yTest } = trainTestSplit(rows, labels, { testSize: 0.25, seed });
const common = { target, seed, workers: 0 };

console.log("1. The default models, on held-out rows.");
const probabilities = {};
for (const model of ["tree", "forest", "logistic"]) {
  const result = await train({ ...common, data: XTrain, test: XTest, model });
  probabilities[model] = result.model.predictProba(XTest);
  console.log(`${model}: AUROC ${result.test.auroc.toFixed(4)}`);
}

const evolved = await tune({ ...common, data: rows, ...protocol });
console.log(
  `\n2. The published search: ${evolved.trials} different trees in ${evolved.seconds.toFixed(2)} s.`,
);
const rounded = (scores) => Object.entries(scores).map(([name, value]) => [name, Number(value.toFixed(4))]);
console.table(evolved.logbook.map((scores) => Object.fromEntries(rounded(scores))));
console.log(evolved.best.params);
const defaultTree = await tune({
  ...common,
  data: rows,
  ...protocol,
  space: { tree: { criterion: choice(["gini"]) } },
});
const [selected, untuned] = [evolved, defaultTree].map(({ selection }) => selection.score.toFixed(4));
console.log(
  `Selection AUROC ${selected}, on the rows that the search saw; the default tree has ${untuned} there.`,
);

console.log(
  "\n3. The honest figure: log-scaled genes, chosen by cross-validation, scored once on unseen rows.",
);
const honest = await tune({
  ...common,
  data: XTrain,
  test: XTest,
  models: ["tree"],
  trials: 300,
  single: true,
});
console.log(`Test AUROC ${honest.test.auroc.toFixed(4)}`);

await mkdir("examples/output", { recursive: true });
await writeFile("examples/output/tree-roc.svg", await plotRoc(yTest, probabilities));
await writeFile(
  "examples/output/tree-evolution.svg",
  await plotEvolution(evolved.logbook, { yLabel: "Selection AUROC" }),
);
console.log("The plots are in examples/output.");
