import { outputCount } from "../../predict/link.js";
import type { DataShape } from "../dataset.js";
import { groupBytes, keptHistograms, leafBytes, mostLeaves, sampleBytes, splitBytes } from "./layout.js";
import { type BoostingOptions, stopsEarly } from "./options.js";

export function estimateBoosting(options: BoostingOptions, { rows, columns, classCount }: DataShape) {
  const outputs = outputCount(classCount);
  const leaves = mostLeaves(options, rows);
  const groups = Math.ceil((Math.min(options.maxBins, rows) + 1) / 4);
  const rounds = stopsEarly(options, rows)
    ? Math.min(options.maxIter, 10 / options.learningRate + options.nIterNoChange)
    : options.maxIter;
  const seen = columns * options.maxFeaturesPerTree;
  const tree =
    rows * 3 +
    rows * options.subsample * Math.log2(leaves) * (0.8 + 0.15 * seen) +
    leaves * seen * (20 + 2 * groups);
  const histogramBytes = columns * groups * groupBytes;
  const bytes =
    rows * (2.5 * columns + 2 * sampleBytes + 8 * outputs + 40) +
    keptHistograms(leaves, histogramBytes) * histogramBytes +
    leaves * (leafBytes + rounds * outputs * splitBytes);
  return { work: 8 * rows * columns + rounds * outputs * tree, bytes };
}
