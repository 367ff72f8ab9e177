import { pairCount } from "../../predict/bodies/svm.js";
import type { DataShape } from "../dataset.js";
import { dualBytesPerRow } from "./dual.js";
import { rowWork } from "./machine.js";
import type { SvmOptions } from "./options.js";
import { padded } from "./points.js";
import { stepWork } from "./smo.js";

/** The share of rows that become support vectors: from a tenth on clean data to most of them on noise. */
const supportShare = 0.3;

export function estimateSvm(options: SvmOptions, { rows, columns, classCount }: DataShape) {
  const pairs = pairCount(classCount);
  const size = 2 * padded(rows / classCount);
  const vectors = supportShare * size;
  const steps = vectors * Math.sqrt(Math.max(1, options.C)) * (options.kernel === "linear" ? 10 : 1);
  const machine = vectors * rowWork(size, columns) + steps * stepWork(size);
  const cache = Math.min(options.cacheSize * 2 ** 20, 5 * rows * rows);
  return {
    work: 4 * rows * columns + pairs * machine * (options.probability ? 1.5 : 1),
    bytes: cache + rows * (8 * (columns + classCount) + 4 * dualBytesPerRow) + pairs * (64 + 12 * columns),
  };
}
