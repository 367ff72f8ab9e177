import { indices, sum, take } from "../../core/arrays.js";
import { randomStream } from "../../core/random.js";
import type { Dataset } from "../../models/dataset.js";
import { applyEncoder, type Encoder } from "../../predict/encoder.js";
import type { Encoding } from "../../table/encoding-plan.js";
import { fitEncoder } from "../../table/fit-encoder.js";
import { sampleOf } from "../problem/splits.js";
import type { FitData, Job } from "./job.js";

/** A fold's rows as features, by an encoder that has seen its training rows only. */
export interface EncodedFold {
  readonly encoder: Encoder;
  readonly training: Dataset;
  readonly validation?: Dataset;
}

/** Equal for jobs that learn from the same rows and columns. */
export const foldKey = ({ fold, rows, keep }: Job) => `${fold} ${rows} ${keep}`;

function encodeFold({ problem, splits, seed }: FitData, encoding: Encoding, job: Job): EncodedFold {
  const { inputs, matrix, labels, weights, classes, positive } = problem;
  const split = job.fold === undefined ? undefined : splits[job.fold];
  const available = split?.train ?? indices(matrix.rows);
  const classCount = classes.length;
  const rows = sampleOf(available, labels, classCount, job.rows ?? Infinity, randomStream(seed, "sample"));
  const { encoder, features, categoricalColumns } = fitEncoder({
    ...{ inputs, matrix, rows, labels, classCount, weights },
    encoding,
    keep: job.keep,
  });
  const factsOf = (chosen: Int32Array) => ({
    labels: take(labels, chosen),
    weights: weights && take(weights, chosen),
    classes,
    positive,
    categoricalColumns,
  });
  const training = { ...factsOf(rows), features };
  const validation = split && { ...factsOf(split.test), features: applyEncoder(encoder, matrix, split.test) };
  return { encoder, training, validation };
}

const mostCells = 4e6;

/** Encodes folds, and keeps the latest for the other families that take the same encoding. */
export function createEncodedFolds(data: FitData): (encoding: Encoding, job: Job) => EncodedFold {
  const kept = new Map<string, EncodedFold>();
  const keptCells = () => sum([...kept.values()].map(({ training }) => training.features.data.length));
  return (encoding, job) => {
    const key = `${encoding} ${foldKey(job)}`;
    const fold = kept.getOrInsertComputed(key, () => encodeFold(data, encoding, job));
    for (const oldest of kept.keys()) {
      if (keptCells() <= mostCells) break;
      kept.delete(oldest);
    }
    return fold;
  };
}
