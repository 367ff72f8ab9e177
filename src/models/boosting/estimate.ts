import { outputCount } from "../../predict/link.js";
import type { DataShape } from "../dataset.js";
import { groupBytes, keptHistograms, leafBytes, mostLeaves, sampleBytes, splitBytes } from "./layout.js";
import { type BoostingOptions, stopsEarly } from "./options.js";

/** Early stopping comes later with more rows, fewer classes, smaller trees and random cuts. */
function expectedRounds(options: BoostingOptions, { rows, classCount }: DataShape, leaves: number): number {
  const { maxIter, learningRate, nIterNoChange, splitter } = options;
  if (!stopsEarly(options, rows)) return maxIter;
  const evidence = (rows / 3000) * Math.sqrt(2 / classCount);
  const distance = 11 * evidence ** 0.3 * (16 / leaves) ** 0.45 * (splitter === "random" ? 1.25 : 1);
  return Math.min(maxIter, distance / learningRate + nIterNoChange);
}

function treeWork(
  options: BoostingOptions,
  { rows, columns }: DataShape,
  leaves: number,
  groups: number,
): number {
  const seen = Math.ceil(columns * options.maxFeaturesPerTree);
  const everyRow = 5 + 0.05 * Math.min(leaves, 1000);
  const sampledRow = Math.log2(leaves) * (1.3 + 0.15 * seen);

  return rows * (everyRow + options.subsample * sampledRow) + leaves * (100 + seen * (30 + 1.5 * groups));
}

export function estimateBoosting(options: BoostingOptions, shape: DataShape) {
  const { rows, columns, classCount } = shape;
  const outputs = outputCount(classCount);
  const leaves = mostLeaves(options, rows * options.subsample);
  const groups = Math.ceil((Math.min(options.maxBins, rows) + 1) / 4);
  const trees = expectedRounds(options, shape, leaves) * outputs;
  const histogramBytes = columns * groups * groupBytes;
  const mostPossible = mostLeaves(options, rows);
  const bytes =
    rows * (2.5 * columns + 2 * sampleBytes + 8 * outputs + 40) +
    keptHistograms(mostPossible, histogramBytes) * histogramBytes +
    mostPossible * leafBytes +
    trees * leaves * splitBytes;
  return { work: 15 * rows * columns + trees * treeWork(options, shape, leaves, groups), bytes };
}
