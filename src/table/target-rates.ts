import { randomStream } from "../core/random.js";

/** One category's level, class and weight in each training row. A level below 0 is missing or unknown. */
export interface LevelRows {
  readonly levels: Int32Array;
  readonly levelCount: number;
  readonly labels: Int32Array;
  readonly weights?: Float64Array;
}

const foldCount = 5;
/** A level's rate is pulled towards the overall one as if by this many average rows. */
const smoothing = 10;

/**
 * How far each level's rate of one class lies from the overall rate. `values` come from all rows, and are for new
 * ones. Each of `ofRows` comes from the other folds only, so that no row's feature has seen its own label.
 */
export function targetRates({ levels, levelCount, labels, weights }: LevelRows, label: number) {
  const random = randomStream(0, "target rates");
  const folds = new Uint8Array(levels.length).map(() => random.below(foldCount));
  const ofRows = new Float64Array(levels.length);
  const ratesWithout = (heldOut: number) => {
    const [hits, totals] = [new Float64Array(levelCount), new Float64Array(levelCount)];
    let allHits = 0;
    let allWeight = 0;
    let allRows = 0;
    for (let row = 0; row < levels.length; row++) {
      if (folds[row] === heldOut) continue;
      const weight = weights ? weights[row] : 1;
      const hit = labels[row] === label ? weight : 0;
      allHits += hit;
      allWeight += weight;
      allRows++;
      if (levels[row] < 0) continue;
      hits[levels[row]] += hit;
      totals[levels[row]] += weight;
    }
    const rate = allHits / allWeight;
    const spread = Math.sqrt(rate * (1 - rate)) / 2;
    const prior = (smoothing * allWeight) / allRows;
    return hits.map((hit, level) =>
      spread > 0 ? (hit - rate * totals[level]) / (totals[level] + prior) / spread : 0,
    );
  };
  for (let fold = 0; fold < foldCount; fold++) {
    const rates = ratesWithout(fold);
    for (let row = 0; row < levels.length; row++)
      if (folds[row] === fold && levels[row] >= 0) ofRows[row] = rates[levels[row]];
  }
  return { values: ratesWithout(-1), ofRows };
}
