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

function fit(options, seed = 0) {
  const { X, y } = makeMoons({ rows: 300, noise: 0.2, seed });
  const { XTrain, XTest, yTrain, yTest } = trainTestSplit(X, y, { testSize: 0.3, seed });
  const model = mlp({ hiddenLayerSizes: [3], activation: "tanh", seed, ...options }).fit(XTrain, yTrain);
  const loss = logLoss(yTrain, model.predictProba(XTrain));
  return { X, y, model, loss, test: accuracy(yTest, model.predict(XTest)) };
}

/** The lowest, median and highest of a measure over an odd number of seeds. */
function spread(options, measure, seeds) {
  const values = Array.from({ length: seeds }, (_, seed) => Number(fit(options, seed)[measure].toFixed(3)));
  values.sort((first, second) => first - second);
  return { lowest: values[0], median: values[seeds >> 1], highest: values[seeds - 1] };
}

// The defaults: 80 networks, 150 generations, 2 elites, parents from the best 20, noise of 0.2 on a fifth of the weights.
const evolved = { solver: "genetic" };
const { X, y, model } = fit(evolved);
console.log(`Evolving ${model.parameterCount} weights`);
for (let generation = 0; generation <= 150; generation += 30) {
  console.log(`Generation ${generation}: training accuracy ${model.objectiveCurve[generation].toFixed(3)}`);
}

console.log("\nTest accuracy over 11 seeds");
console.table({
  evolved: spread(evolved, "test", 11),
  "evolved, mutation size 0.05": spread({ ...evolved, mutationSize: 0.05 }, "test", 11),
  "evolved, mutation size 1": spread({ ...evolved, mutationSize: 1 }, "test", 11),
  "adam at its defaults": spread({ maxIter: 2000 }, "test", 11),
  lbfgs: spread({ solver: "lbfgs" }, "test", 11),
});

// Both methods get 600 passes over the rows and improve the same loss, as the network grows.
const growth = [1, 2, 3, 8, 32, 128].map((units) => {
  const loss = (options) => spread({ hiddenLayerSizes: [units], ...options }, "loss", 3).median;
  const evolution = loss({ ...evolved, objective: "log-loss", population: 20, generations: 32 });
  return { weights: 4 * units + 1, evolution, gradients: loss({ maxIter: 600, learningRateInit: 0.01 }) };
});
console.log("\nTraining log loss after 600 passes over the rows (median of 3 seeds)");
console.table(growth);
const turn = growth.find((_, at) => growth.slice(at).every((row) => row.gradients < row.evolution));
console.log(turn ? `Gradients win from ${turn.weights} weights up.` : "Gradients do not win at these sizes.");

const curves = [0.05, 0.2, 1].map((size) => [
  `mutation size ${size}`,
  fit({ ...evolved, mutationSize: size }).model.objectiveCurve,
]);
const line = (method) => growth.map((row) => [row.weights, row[method]]);
const plots = {
  boundary: await plotDecisionBoundary(model, X, y, { title: "An evolved 2-3-1 network" }),
  "mutation-sizes": await plotLines(Object.fromEntries(curves), {
    xLabel: "Generation",
    yLabel: "Training accuracy",
  }),
  growth: await plotLines(
    { evolution: line("evolution"), gradients: line("gradients") },
    { xLabel: "Weights", yLabel: "Training log loss", logX: true },
  ),
};
await mkdir("examples/output", { recursive: true });
for (const [name, svg] of Object.entries(plots)) await writeFile(`examples/output/moons-${name}.svg`, svg);
console.log("The plots are in examples/output.");
