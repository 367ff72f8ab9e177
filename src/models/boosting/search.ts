import { clamp } from "../../core/clamp.js";
import { choice, type Genes, integer, real } from "../../space/genes.js";
import type { DataShape } from "../dataset.js";
import type { Search } from "../family.js";
import type { BoostingOptions } from "./options.js";

const tidy = (value: number) => Number(value.toPrecision(2));

/** Middling values for a table of this shape, around which the space and the portfolio are laid. */
function scalesOf({ rows, columns, classCount }: DataShape) {
  // The more rows and classes there are, the more rows each tree has nothing to learn from.
  const needed = 0.6 * Math.min(1, (5000 / rows) ** 0.42) * Math.sqrt(2 / classCount);
  return {
    leaves: clamp(Math.sqrt(rows) / 4, 6, 64),
    leafRows: clamp(Math.cbrt(rows) / 2, 3, 30),
    rowShare: clamp(Math.max(needed, 200 / rows), 0.02, 0.9),
    columnShare: clamp((5.5 / columns ** (2 / 3)) * Math.max(1, (rows / 20_000) ** 0.2), 0.08, 0.9),
    rate: rows < 100_000 ? 0.1 : 0.2,
  };
}

/** A point of the portfolio. Its numbers multiply the middling values. */
interface Start {
  readonly splitter: BoostingOptions["splitter"];
  readonly pace: number;
  readonly size: number;
  readonly rows: number;
  readonly columns: number;
  readonly l2: number;
}

const plain: Start = { splitter: "best", pace: 1, size: 0.7, rows: 1, columns: 0.8, l2: 0.5 };
const smooth: Start = { splitter: "random", pace: 1, size: 3, rows: 1, columns: 1, l2: 0.1 };
const later: Start[] = [
  // Nearly additive, for noisy labels; then more columns, for a few sharp rules.
  { splitter: "random", pace: 0.7, size: 0.35, rows: 0.7, columns: 0.5, l2: 0.2 },
  { splitter: "best", pace: 0.6, size: 1.2, rows: 1, columns: 4, l2: 0.5 },
  // The first two again, more slowly.
  { splitter: "random", pace: 0.4, size: 4, rows: 1.5, columns: 1, l2: 0.1 },
  { splitter: "best", pace: 0.4, size: 0.5, rows: 1.5, columns: 0.6, l2: 0.5 },
];

/** Trees sample rows by gradient and stop early; the genes trade their size and randomness against each other. */
export function boostingSearch(shape: DataShape) {
  const { leaves, leafRows, rowShare, columnShare, rate } = scalesOf(shape);
  const space = {
    learningRate: real(tidy(rate / 5), tidy(rate * 1.5), { log: true }),
    maxLeafNodes: integer(3, Math.min(256, Math.round(8 * leaves)), { log: true }),
    minSamplesLeaf: integer(2, Math.round(6 * leafRows), { log: true }),
    l2Regularization: real(0.01, 10, { log: true }),
    splitter: choice(["best", "random"]),
    maxFeaturesPerTree: real(tidy(columnShare / 3), tidy(Math.min(1, 6 * columnShare)), { log: true }),
    maxFeatures: real(0.3, 1),
    subsample: real(tidy(rowShare / 3), tidy(Math.min(1, 4 * rowShare)), { log: true }),
  };

  const genesOf = ({ splitter, pace, size, rows, columns, l2 }: Start): Genes<typeof space> => ({
    learningRate: tidy(rate * pace),
    maxLeafNodes: clamp(Math.round(leaves * size), 3, 256),
    minSamplesLeaf: Math.round(leafRows),
    l2Regularization: tidy(Math.max(0.01, (2 * l2) / shape.classCount)),
    splitter,
    maxFeaturesPerTree: tidy(Math.min(1, columnShare * columns)),
    maxFeatures: 1,
    subsample: tidy(Math.min(1, rowShare * rows)),
  });
  // Random cuts do better from the start when there are many classes.
  const starts = shape.classCount > 2 ? [smooth, plain, ...later] : [plain, smooth, ...later];
  const search: Search<BoostingOptions, typeof space> = {
    space,
    fixed: {
      earlyStopping: true,
      maxIter: 3000,
      nIterNoChange: 20,
      tol: 2e-5,
      maxLeafValue: 0.3,
      sampling: "gradient",
      subsample: tidy(rowShare),
      maxFeaturesPerTree: tidy(columnShare),
      // With many columns and few rows, going through the bins costs more than going through the rows.
      maxBins: shape.columns > 50 && shape.rows < 10_000 ? 63 : 255,
    },
    portfolio: starts.map(genesOf),
    toOptions: (genes) => ({ ...genes, nIterNoChange: Math.round(5 + 1.5 / genes.learningRate) }),
  };
  return search;
}
