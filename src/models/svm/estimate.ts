import { pairCount } from "../../predict/bodies/svm-pairs.js";
import type { DataShape } from "../dataset.js";
import { dualBytesPerRow } from "./dual.js";
import { machineWork, rowWork } from "./machine.js";
import type { SvmOptions } from "./options.js";
import { padded } from "./points.js";
import { stepWork } from "./smo.js";

/** The share of rows that become support vectors: from a twentieth on clean data to most of them on noise. */
const supportShare = 0.25;

/** Each support vector costs a kernel row and a few steps, and each of those a pass over the pair's rows. */
export function estimateSvm(options: SvmOptions, { rows, columns, classCount }: DataShape) {
  const pairs = pairCount(classCount);
  const size = 2 * padded(rows / classCount);
  const cacheBytes = options.cacheSize * 2 ** 20;
  const vectors = supportShare * size;
  const steps = vectors * Math.sqrt(Math.max(1, options.C)) * (options.kernel === "linear" ? 3 : 1);
  // The vectors that keep moving are a small part of all; once they outgrow the cache, steps compute rows again.
  const missShare = Math.max(0, 1 - cacheBytes / (vectors * size));
  const machine =
    machineWork + (vectors + missShare * steps) * rowWork(size, columns) + steps * stepWork(size);
  // A search scores a quarter as many rows as it fits, with every pair's vectors, and then couples the pairs.
  const scoring = (rows / 4) * (40 + 0.1 * vectors);
  return {
    work: 4 * rows * columns + pairs * (machine * (options.probability ? 1.5 : 1) + scoring),
    bytes:
      Math.min(cacheBytes, 5 * rows * rows) +
      rows * (8 * (columns + classCount) + 4 * dualBytesPerRow) +
      pairs * (64 + 12 * columns),
  };
}
