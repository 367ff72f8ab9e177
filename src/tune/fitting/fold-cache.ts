import { type DataShape, shapeOf } from "../../models/dataset.js";
import { familyNamed } from "../../models/families.js";
import type { Family, Prepared } from "../../models/family.js";
import { estimateWork } from "../search/plan.js";
import type { Params } from "../trial.js";
import { createEncodedFolds, type EncodedFold, foldKey } from "./encoded-folds.js";
import type { FitData, Job } from "./job.js";

/** A fold, encoded and prepared for one family. */
export interface PreparedFold extends Omit<EncodedFold, "training"> {
  readonly family: Family;
  readonly shape: DataShape;
  readonly prepared: Prepared<Params, object>;
}

/** The encoded cells that a worker keeps for families other than the one in use, and for all. */
const idleCells = 5e5;
const mostCells = 16e6;
const mostFolds = 120;

/** Beside a fit of this much work for each cell, preparing again costs little and spares the fit's memory. */
const dwarfingWork = 400;

/** Keeps prepared folds for the next candidates. Those that were used longest ago go first. */
export function createFoldCache(data: FitData): (job: Job) => PreparedFold {
  const kept = new Map<string, { fold: PreparedFold; paysToKeep: boolean }>();
  const encoded = createEncodedFolds(data);
  const cellsOf = ({ shape }: PreparedFold) => shape.rows * shape.columns;

  function makeRoom(inUse: Family): void {
    let [cells, idle, count] = [0, 0, 0];
    for (const [key, { fold, paysToKeep }] of [...kept].reverse()) {
      const { family } = fold;
      if (paysToKeep) {
        cells += cellsOf(fold);
        if (family !== inUse) idle += cellsOf(fold);
        if (cells <= mostCells && ++count < mostFolds && (family === inUse || idle <= idleCells)) continue;
      }
      fold.prepared.release();
      kept.delete(key);
    }
  }

  return (job) => {
    const key = `${job.family} ${foldKey(job)}`;
    let entry = kept.get(key);
    if (entry) kept.delete(key);
    else {
      const family = familyNamed(job.family);
      makeRoom(family);
      const { encoder, training, validation } = encoded(family.encoding, job);
      const fold = {
        family,
        encoder,
        validation,
        shape: shapeOf(training),
        prepared: family.prepare(training, validation),
      };
      const paysToKeep = estimateWork(family, job.params, fold.shape) < dwarfingWork * cellsOf(fold);
      entry = { fold, paysToKeep };
    }
    kept.set(key, entry);
    return entry.fold;
  };
}
