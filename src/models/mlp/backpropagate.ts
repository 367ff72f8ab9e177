import { take } from "../../core/arrays.js";
import { randomStream } from "../../core/random.js";
import { stratifiedSplit } from "../../core/stratify.js";
import type { Scaling } from "../../predict/scaling.js";
import { type Dataset, takeDataset } from "../dataset.js";
import { minimize } from "../dense/lbfgs.js";
import type { Network } from "../dense/network.js";
import { loadTiles, type Tiles, weightUnit } from "../dense/rows.js";
import type { Spend } from "../family.js";
import { descend, type Progress } from "./descend.js";
import { diverged, epochRunner } from "./epochs.js";
import type { MlpOptions } from "./options.js";

/** What to train on. The weights of both kinds of rows already include those of their classes. */
export interface Task {
  readonly training: Dataset;
  readonly scaling: Scaling;
  readonly validation?: Tiles;
}

function byLbfgs(network: Network, { training, scaling }: Task, options: MlpOptions, spend: Spend): Progress {
  const tiles = loadTiles(network.workspace, training, scaling);
  const { losses } = minimize(
    network,
    tiles,
    options,
    () => (output, vector) => network.copyVector(output, vector),
    spend,
  );
  if (!Number.isFinite(losses[0])) throw diverged(losses[0]);
  return { lossCurve: losses.slice(1), validationScores: [], bestEpoch: losses.length - 1 };
}

/** The task with a stratified share of its rows held out, unless those are all the rows that have any weight. */
function holdOut({ workspace }: Network, task: Task, { validationFraction, seed }: MlpOptions): Task {
  const { training, scaling } = task;
  const { train, test } = stratifiedSplit(
    training.labels,
    training.classes.length,
    validationFraction,
    randomStream(seed, "validation"),
  );
  if (training.weights && !take(training.weights, train).some((weight) => weight > 0)) return task;
  return {
    training: takeDataset(training, train),
    scaling,
    validation: loadTiles(workspace, takeDataset(training, test), scaling),
  };
}

function byDescent(network: Network, task: Task, options: MlpOptions, spend: Spend): Progress {
  const { training, scaling, validation } = task;
  const watched = options.earlyStopping && validation?.weight ? validation : undefined;
  return descend(network, epochRunner(network, training, scaling, options, spend), watched, options, spend);
}

/** Trains the network from where it stands, by the gradient of its penalised log loss. */
export function backpropagate(network: Network, given: Task, options: MlpOptions, spend: Spend): Progress {
  const isLbfgs = options.solver === "lbfgs";
  const task =
    options.earlyStopping && !isLbfgs && !given.validation ? holdOut(network, given, options) : given;
  const strength = options.alpha / weightUnit(task.training);
  for (let layer = 0; layer < network.sizes.length - 1; layer++)
    network.fillWeights(network.penalties, layer, () => strength);
  spend(2 * task.training.features.rows * network.sizes[0] + 4 * network.bytes + 5e4);
  const progress = (isLbfgs ? byLbfgs : byDescent)(network, task, options, spend);
  const size = network.workspace.kernels.dot(network.parameters, network.parameters, network.bytes);
  if (!Number.isFinite(size) || progress.validationScores.some(Number.isNaN)) throw diverged(Number.NaN);
  return progress;
}
