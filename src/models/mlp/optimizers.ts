import type { Network } from "../dense/network.js";
import type { MlpOptions } from "./options.js";

/** Ends a batch of this total loss and weight by moving against its gradient. Returns the penalised mean loss. */
type Step = (loss: number, weight: number, rate: number) => number;

export function adam(network: Network, { beta1, beta2, epsilon }: MlpOptions): Step {
  const { parameters, sums, penalties, bytes } = network;
  const { adamStep } = network.workspace.kernels;
  const means = network.newVector();
  const squares = network.newVector();
  let meanBias = 1;
  let squareBias = 1;
  return (loss, weight, rate) => {
    meanBias *= beta1;
    squareBias *= beta2;
    const corrected = (rate * Math.sqrt(1 - squareBias)) / (1 - meanBias);
    const penalty = adamStep(
      parameters,
      sums,
      penalties,
      weight,
      means,
      squares,
      corrected,
      1 - beta1,
      1 - beta2,
      epsilon,
      bytes,
    );
    return (loss + penalty) / weight;
  };
}

export function sgd(network: Network, { momentum, nesterovsMomentum }: MlpOptions): Step {
  const { parameters, gradient, bytes } = network;
  const { momentumStep } = network.workspace.kernels;
  const velocities = network.newVector();
  return (loss, weight, rate) => {
    const meanLoss = network.finishBatch(loss, weight);
    momentumStep(parameters, gradient, velocities, rate, momentum, nesterovsMomentum, bytes);
    return meanLoss;
  };
}

/** Gives the function that adds an L1 penalty on the first layer's weights to a batch and returns its size. */
export function lassoPenalty(network: Network, strength: number): (weight: number) => number {
  const { addLasso } = network.workspace.kernels;
  const strengths = network.newVector();
  network.fillWeights(strengths, 0, () => strength);
  const bytes = network.layerView(strengths, 0).byteLength;
  return (weight) => addLasso(network.sums, network.parameters, strengths, weight, bytes);
}

const warmUp = 0.05;

/** The share of `learningRateInit` to use, `position` rows into an epoch of `rows` rows. */
export function scheduled(
  { learningRate, solver, maxIter, powerT }: MlpOptions,
  epoch: number,
  position: number,
  rows: number,
): number {
  if (learningRate === "invscaling" && solver === "sgd") return (epoch * rows + 1) ** -powerT;
  if (learningRate !== "cosine") return 1;
  const progress = (epoch + position / rows) / maxIter;
  return progress < warmUp
    ? progress / warmUp
    : (1 + Math.cos((Math.PI * (progress - warmUp)) / (1 - warmUp))) / 2;
}

/** A moving average of the parameters over about `steps` steps. `update` adds the latest; the start has no part in it. */
export function movingAverage(network: Network, steps: number) {
  const { combine } = network.workspace.kernels;
  const parameters = network.newVector();
  const decay = Math.exp(-1 / steps);
  let total = 0;
  return {
    parameters,
    update() {
      total = total * decay + 1;
      combine(parameters, 1 - 1 / total, parameters, 1 / total, network.parameters, network.bytes);
    },
  };
}
