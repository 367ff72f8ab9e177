import { InputError } from "../../core/errors.js";
import { randomStream } from "../../core/random.js";
import type { Scaling } from "../../predict/scaling.js";
import type { Dataset } from "../dataset.js";
import { tileRows } from "../dense/layout.js";
import type { Network } from "../dense/network.js";
import { weightUnit } from "../dense/rows.js";
import type { Spend } from "../family.js";
import { denseBatches } from "./batches.js";
import { adam, lassoPenalty, movingAverage, scheduled, sgd } from "./optimizers.js";
import type { MlpOptions } from "./options.js";
import { Rounding } from "./rounding.js";
import { sparseBatches } from "./sparse-batches.js";

/** A loss this many times the first batch's has blown up, even if it is still finite. */
const blowUp = 1e6;

export function diverged(loss: number): InputError {
  return new InputError(
    `mlp: training diverged, and the loss became ${loss.toPrecision(3)}. Scale the columns (softClip: 3 does) or lower learningRateInit.`,
  );
}

export const batchRows = ({ batchSize }: MlpOptions, rows: number) =>
  Math.min(batchSize === "auto" ? 200 : batchSize, rows);

/** The work of one step of the optimiser over this many parameters. */
export const stepWork = (parameters: number) => 0.8 * parameters + 300;

/** Stochastic descent. `run` takes one epoch and returns its mean loss; `parameters` are those to score and keep. */
export function epochRunner(
  network: Network,
  training: Dataset,
  scaling: Scaling,
  options: MlpOptions,
  spend: Spend,
) {
  const { rows } = training.features;
  const batchSize = batchRows(options, rows);
  const rounding = new Rounding(network, batchSize, rows);
  const batches =
    sparseBatches(network, training, scaling, rounding, batchSize) ??
    denseBatches(network, training, scaling, rounding);
  const random = randomStream(options.seed, "epochs");
  const step = (options.solver === "sgd" ? sgd : adam)(network, options);
  const average =
    options.averaging > 0
      ? movingAverage(network, options.averaging * Math.ceil(rows / batchSize))
      : undefined;
  const addLasso =
    options.lasso > 0 ? lassoPenalty(network, options.lasso / (rows * weightUnit(training))) : () => 0;
  let lossLimit: number | undefined;

  function learnBatch(start: number, end: number, rate: number): number {
    let loss = 0;
    let weight = 0;
    for (let first = start; first < end; first += tileRows) {
      const count = Math.min(tileRows, end - first);
      spend(count * batches.rowWork);
      const keys = batches.order + first * 4;
      weight += batches.gather(keys, count);
      loss += batches.add(keys, count, 1 - options.dropout, random.bits());
    }
    if (weight === 0) return 0;
    spend(stepWork(network.bytes / 4));
    const meanLoss = addLasso(weight) + step(loss, weight, rate);
    lossLimit ??= blowUp * Math.max(1, meanLoss);
    if (!(meanLoss < lossLimit)) throw diverged(meanLoss);
    average?.update();
    return meanLoss;
  }

  return {
    parameters: (average ?? network).parameters,
    run(epoch: number, rate: number): number {
      if (options.shuffle) network.workspace.kernels.shuffle(batches.order, rows, random.bits());
      let total = 0;
      for (let start = 0; start < rows; start += batchSize) {
        const end = Math.min(rows, start + batchSize);
        total +=
          (end - start) * learnBatch(start, end, rate * scheduled(options, epoch, (start + end) / 2, rows));
      }
      return total / rows;
    },
  };
}

export type Epochs = ReturnType<typeof epochRunner>;
