import { sum } from "../../core/arrays.js";
import { parameterCount } from "../../neuro/network.js";
import { outputCount } from "../../predict/link.js";
import type { DataShape } from "../dataset.js";
import { lineBytes, passWork, recordBytes, roundingBytes, tileRows } from "../dense/layout.js";
import { lbfgsVectors } from "../dense/lbfgs.js";
import { batchRows, stepWork } from "./epochs.js";
import { estimateEvolution } from "./genetic.js";
import { mostStepsPerColumn, profileWork } from "./inputs.js";
import type { MlpOptions } from "./options.js";

export function estimate(options: MlpOptions, { rows, columns, classCount }: DataShape) {
  const inputs = columns + Math.min(options.numericSteps, mostStepsPerColumn * columns);
  const sizes = [inputs, ...options.hiddenLayerSizes, outputCount(classCount)];
  const parameters = parameterCount(sizes);
  const epochs = options.earlyStopping
    ? Math.min(options.maxIter, 15 + options.nIterNoChange)
    : options.maxIter;
  const epochWork =
    rows * passWork(sizes, options.solver !== "lbfgs") +
    (rows / batchRows(options, rows)) * stepWork(parameters);
  const vectors = options.solver === "lbfgs" ? lbfgsVectors + 6 : 10;
  const isGenetic = options.solver === "genetic";
  const evolution = isGenetic ? estimateEvolution(options, sizes, rows, classCount) : { work: 0, bytes: 0 };
  const descentWork = isGenetic && !options.pretrain ? 0 : epochs * epochWork;
  const isProfiled = options.softClip !== null || options.numericSteps > 0;
  const inputWork = 2 * rows * inputs + (isProfiled ? profileWork(rows, columns) : 0);
  return {
    work: inputWork + descentWork + evolution.work + 1e5,
    bytes:
      evolution.bytes +
      (rows + 10 * tileRows) * (recordBytes(inputs) + 16) +
      4 * vectors * parameters +
      roundingBytes(sizes) +
      2 * lineBytes * sum(sizes),
  };
}
