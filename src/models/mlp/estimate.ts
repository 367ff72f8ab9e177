import { sum } from "../../core/arrays.js";
import { outputCount } from "../../predict/link.js";
import type { DataShape } from "../dataset.js";
import { lineBytes, parameterCount, passWork, recordBytes, tileRows } from "../dense/layout.js";
import { lbfgsVectors } from "../dense/lbfgs.js";
import { batchRows, stepWork } from "./epochs.js";
import type { MlpOptions } from "./options.js";

export function estimate(options: MlpOptions, { rows, columns, classCount }: DataShape) {
  const inputs = columns * (1 + options.numericSteps);
  const sizes = [inputs, ...options.hiddenLayerSizes, outputCount(classCount)];
  const parameters = parameterCount(sizes);
  const epochs = options.earlyStopping
    ? Math.min(options.maxIter, 25 + options.nIterNoChange)
    : options.maxIter;
  const epochWork = rows * passWork(sizes) + (rows / batchRows(options, rows)) * stepWork(parameters);
  const vectors = options.solver === "lbfgs" ? lbfgsVectors + 6 : 10;
  return {
    work: 2 * rows * inputs + epochs * epochWork + 1e5,
    bytes:
      (rows + 4 * tileRows) * (recordBytes(inputs) + 16) +
      4 * vectors * parameters +
      2 * lineBytes * sum(sizes),
  };
}
