import { choice, type Genes, integer, real } from "../../space/genes.js";
import type { DataShape } from "../dataset.js";
import type { Search } from "../family.js";
import type { ForestOptions } from "./options.js";

/** Past this many rows a tree draws a sample, so that its cost stops growing. */
const mostRowsPerTree = 40_000;

/** The numbers that one forest of a search may store: it is kept once for each fold. */
const mostNumbers = 1_200_000;

export function forestSearch({ rows, columns, classCount }: DataShape): Search<ForestOptions> {
  const nEstimators = rows <= 3000 ? 150 : rows <= 10_000 ? 100 : rows <= 100_000 ? 60 : 30;
  const maxLeafNodes = Math.max(2 * classCount, Math.round(mostNumbers / nEstimators / (3 + classCount / 4)));
  const rootShare = 1 / Math.sqrt(columns);
  const largestShare = Math.min(1, 6 * rootShare);
  const largestLeaf = Math.max(4, Math.min(50, Math.ceil(rows / 50)));
  const space = {
    extraTrees: choice([true, false]),
    criterion: choice(["gini", "entropy"]),
    maxFeatures: real(rootShare / 2, largestShare, { log: true }),
    minSamplesLeaf: integer(1, largestLeaf, { log: true }),
  };
  const point = (extraTrees: boolean, factor: number, leaf: number): Genes<typeof space> => ({
    extraTrees,
    criterion: "gini",
    maxFeatures: Math.min(largestShare, factor * rootShare),
    minSamplesLeaf: Math.min(largestLeaf, leaf),
  });
  const search: Search<ForestOptions, typeof space> = {
    space,
    fixed: {
      nEstimators,
      ...(maxLeafNodes < rows && { maxLeafNodes }),
      ...(rows > mostRowsPerTree && { maxSamples: mostRowsPerTree }),
    },
    portfolio: [
      point(true, 2, classCount > 2 ? 1 : 3),
      point(false, 1, 8),
      point(true, 3, 12),
      point(false, 1.5, 1),
    ],
    toOptions: (genes) => ({ ...genes, maxFeatures: { fraction: genes.maxFeatures } }),
  };
  return search;
}
