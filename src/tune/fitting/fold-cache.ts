import { indices, take } from "../../core/arrays.js";
import { randomStream } from "../../core/random.js";
import { type DataShape, type Dataset, shapeOf } from "../../models/dataset.js";
import type { Family, Prepared } from "../../models/family.js";
import { applyEncoder, type Encoder } from "../../predict/encoder.js";
import { fitEncoder } from "../../table/fit-encoder.js";
import { sampleOf } from "../problem/splits.js";
import type { Params } from "../trial.js";
import type { FitData, Job } from "./job.js";

/** A fold, encoded and prepared for one family. */
export interface PreparedFold {
  readonly encoder: Encoder;
  readonly shape: DataShape;
  readonly validation?: Dataset;
  readonly prepared: Prepared<Params, object>;
}

function prepareFold({ problem, splits, seed }: FitData, family: Family, job: Job): PreparedFold {
  const { inputs, matrix, labels, weights, classes } = problem;
  const split = job.fold === undefined ? undefined : splits[job.fold];
  const available = split?.train ?? indices(matrix.rows);
  const classCount = classes.length;
  const rows = sampleOf(available, labels, classCount, job.rows ?? Infinity, randomStream(seed, "sample"));
  const { encoder, features, categoricalColumns } = fitEncoder({
    ...{ inputs, matrix, rows, labels, classCount, weights },
    encoding: family.encoding,
    keep: job.keep,
  });
  const factsOf = (chosen: Int32Array) => ({
    labels: take(labels, chosen),
    weights: weights && take(weights, chosen),
    classes,
    categoricalColumns,
  });
  const training = { ...factsOf(rows), features };
  const validation = split && { ...factsOf(split.test), features: applyEncoder(encoder, matrix, split.test) };
  return { encoder, shape: shapeOf(training), validation, prepared: family.prepare(training, validation) };
}

/** The encoded cells that a worker keeps for families other than the one in use, and for all. */
const idleCells = 1e6;
const mostCells = 16e6;
const mostFolds = 120;

/** Keeps prepared folds for the next candidates. Those that were used longest ago go first. */
export function createFoldCache(data: FitData): (family: Family, job: Job) => PreparedFold {
  const kept = new Map<string, { family: Family; fold: PreparedFold }>();
  const cellsOf = ({ shape }: PreparedFold) => shape.rows * shape.columns;

  function makeRoom(inUse: Family): void {
    let [cells, idle, count] = [0, 0, 0];
    for (const [key, { family, fold }] of [...kept].reverse()) {
      cells += cellsOf(fold);
      if (family !== inUse) idle += cellsOf(fold);
      if (cells <= mostCells && ++count < mostFolds && (family === inUse || idle <= idleCells)) continue;
      fold.prepared.release();
      kept.delete(key);
    }
  }

  return (family, job) => {
    const key = `${job.family} ${job.fold} ${job.rows} ${job.keep}`;
    let entry = kept.get(key);
    if (entry) kept.delete(key);
    else {
      makeRoom(family);
      entry = { family, fold: prepareFold(data, family, job) };
    }
    kept.set(key, entry);
    return entry.fold;
  };
}
