// Evolving a network's weights with no gradients, on two synthetic moons: node examples/b-moons.js
import { mkdir, writeFile } from "node:fs/promises";
import {
  accuracy,
  logLoss,
  makeMoons,
  mlp,
  plotDecisionBoundary,
  plotLines,
  trainTestSplit,
} from "darwinfit";

/** One fit for each seed, each to its own moons. */
function fits(options, seeds = 11) {
  return Array.from({ length: seeds }, (_, seed) => {
    const { X, y } = makeMoons({ rows: 300, noise: 0.2, seed });
    const { XTrain, XTest, yTrain, yTest } = trainTestSplit(X, y, { testSize: 0.3, seed });
    const model = mlp({ hiddenLayerSizes: [3], activation: "tanh", seed, ...options }).fit(XTrain, yTrain);
    const loss = logLoss(yTrain, model.predictProba(XTrain));
    return { X, y, model, loss, test: accuracy(yTest, model.predict(XTest)) };
  });
}

function spread(runs, measure) {
  const values = runs.map((run) => Number(measure(run).toFixed(3))).sort((first, second) => first - second);
  return { lowest: values[0], median: values[values.length >> 1], highest: values.at(-1) };
}

// By default: 80 networks, 150 generations, 2 elites, parents from the best 20, and noise on a fifth of the weights.
const evolved = [0.2, 0.05, 1].map((size) => [
  `evolved, mutation size ${size}`,
  fits({ solver: "genetic", mutationSize: size }),
]);
const [{ X, y, model }] = evolved[0][1];
console.log(`Evolving ${model.parameterCount} weights`);
for (let generation = 0; generation <= 150; generation += 30) {
  console.log(`Generation ${generation}: training accuracy ${model.objectiveCurve[generation].toFixed(3)}`);
}

const methods = [
  ...evolved,
  ["adam at its defaults", fits({ maxIter: 2000 })],
  ["lbfgs", fits({ solver: "lbfgs" })],
];
console.log("\nTest accuracy over 11 seeds");
console.table(Object.fromEntries(methods.map(([name, runs]) => [name, spread(runs, ({ test }) => test)])));

const growth = [1, 2, 3, 8, 32, 128].map((units) => {
  const loss = (options) =>
    spread(fits({ hiddenLayerSizes: [units], ...options }, 3), (run) => run.loss).median;
  return {
    weights: 4 * units + 1,
    evolution: loss({ solver: "genetic", objective: "log-loss", population: 20, generations: 32 }),
    gradients: loss({ maxIter: 600, nIterNoChange: 600, batchSize: 210, learningRateInit: 0.03 }),
  };
});
console.log("\nTraining log loss after about 600 passes over the rows each (median of 3 seeds)");
console.table(growth);
const turn = growth.find((_, at) => growth.slice(at).every((row) => row.gradients < 0.8 * row.evolution));
console.log(
  turn
    ? `Gradients win from ${turn.weights} weights up, by a fifth or more.`
    : "Gradients do not win at these sizes.",
);

const medianCurve = (runs) =>
  model.objectiveCurve.map((_, at) => spread(runs, (run) => run.model.objectiveCurve[at]).median);
const curves = evolved.map(([name, runs]) => [name, medianCurve(runs)]);
const line = (method) => growth.map((row) => [row.weights, row[method]]);
const plots = {
  boundary: await plotDecisionBoundary(model, X, y, { title: "An evolved 2-3-1 network" }),
  "mutation-sizes": await plotLines(Object.fromEntries(curves), {
    xLabel: "Generation",
    yLabel: "Median training accuracy",
  }),
  growth: await plotLines(
    { evolution: line("evolution"), gradients: line("gradients") },
    { xLabel: "Weights", yLabel: "Training log loss", logX: true },
  ),
};
await mkdir("examples/output", { recursive: true });
for (const [name, svg] of Object.entries(plots)) await writeFile(`examples/output/moons-${name}.svg`, svg);
console.log("The plots are in examples/output.");
