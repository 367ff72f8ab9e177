// Predicting rain with a multi-layer perceptron, on synthetic days: node examples/a-rain.js [seed]
import { mkdir, writeFile } from "node:fs/promises";
import {
  accuracy,
  classificationReport,
  crossValidate,
  learningCurve,
  mlp,
  pipeline,
  plotLearningCurve,
  plotLoss,
  randomStream,
  standardScaler,
  trainTestSplit,
} from "darwinfit";

const seed = Number(process.argv[2] ?? 0);
const random = randomStream(seed, "weather");
const normal = (mean, deviation) => mean + deviation * random.normal();
const clip = (value, low, high) => Math.min(high, Math.max(low, value));

// Temperature, humidity, pressure, cloud and wind. The first and the last say nothing about rain.
const X = Array.from({ length: 1500 }, () => [
  normal(30, 5),
  clip(normal(65, 18), 10, 100),
  normal(1008, 6),
  clip(normal(50, 25), 0, 100),
  Math.abs(normal(12, 6)),
]);
const y = X.map(([, humidity, pressure, cloud]) => {
  const [damp, grey] = [humidity - 65, cloud - 50];
  const logOdds = 0.06 * damp - 0.15 * (pressure - 1008) + 0.04 * grey + 0.0015 * damp * grey - 0.8;
  return random.uniform() < 1 / (1 + Math.exp(-logOdds)) ? "rain" : "dry";
});
const { XTrain, XTest, yTrain, yTest } = trainTestSplit(X, y, { testSize: 0.25, seed });

const network = (options) => mlp({ maxIter: 1500, seed, ...options });
const scaled = (options) => pipeline(standardScaler(), network(options));
const rounded = (score) => Number(score.toFixed(3));
function accuracies(learner) {
  const model = learner.fit(XTrain, yTrain);
  return {
    train: rounded(accuracy(yTrain, model.predict(XTrain))),
    test: rounded(accuracy(yTest, model.predict(XTest))),
  };
}

console.log("1. Accuracy by size. A large network fits the training days' noise.");
const sizes = [[2], [8], [16, 8], [64, 64]];
console.table(
  sizes.map((layers) => ({ layers: `${layers}`, ...accuracies(scaled({ hiddenLayerSizes: layers })) })),
);

console.log("\n2. Choosing size and alpha by 3-fold validation within the training days.");
const candidates = sizes.flatMap((layers) =>
  [0.0001, 0.01, 1].map((alpha) => {
    const { mean } = crossValidate(
      scaled({ hiddenLayerSizes: layers, alpha, maxIter: 200 }),
      XTrain,
      yTrain,
      { folds: 3, seed },
    );
    return { layers, alpha, validation: mean };
  }),
);
console.table(
  candidates.map(({ layers, alpha, validation }) => ({
    layers: `${layers}`,
    alpha,
    validation: rounded(validation),
  })),
);
const { layers, alpha } = candidates.reduce((best, other) =>
  other.validation > best.validation ? other : best,
);
const { test } = accuracies(scaled({ hiddenLayerSizes: layers, alpha, maxIter: 200 }));
console.log(`Chosen: layers ${layers} with alpha ${alpha}. Its test accuracy is ${test}.`);

console.log("\n3. Layers 16,8 with alpha 0.01 and early stopping, on the test days.");
const options = { hiddenLayerSizes: [16, 8], alpha: 0.01, earlyStopping: true, nIterNoChange: 30 };
const model = scaled(options).fit(XTrain, yTrain);
console.log(`${classificationReport(yTest, model.predict(XTest))}`);

console.log(`\n4. That network has ${model.parameterCount} parameters. Its accuracy with one thing changed:`);
console.table({
  "relu, scaled": accuracies(scaled(options)),
  "tanh, scaled": accuracies(scaled({ ...options, activation: "tanh" })),
  "relu, unscaled": accuracies(network(options)),
});
const curve = learningCurve(scaled(options), XTrain, yTrain, { sizes: [0.1, 0.25, 0.5, 1], seed });

await mkdir("examples/output", { recursive: true });
await writeFile("examples/output/rain-loss.svg", await plotLoss(model));
await writeFile(
  "examples/output/rain-learning-curve.svg",
  await plotLearningCurve(curve, { yLabel: "Accuracy" }),
);
console.log("The plots are in examples/output.");
