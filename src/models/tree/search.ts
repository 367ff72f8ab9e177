import { choice, type Genes, integer, real } from "../../space/genes.js";
import type { DataShape } from "../dataset.js";
import type { Search } from "../family.js";
import type { TreeOptions } from "./options.js";

/** Sizes are log-scaled, since nearly all of a linear range gives a stump. Each limit's low end turns it off. */
export function treeSearch({ rows }: DataShape): Search<TreeOptions> {
  const largestLeaf = Math.max(2, Math.ceil(rows / 20));
  const mostLeaves = Math.min(Math.max(8, Math.ceil(rows / 2)), 8192);
  const slight = 0.1 / Math.max(rows, 100);
  const space = {
    criterion: choice(["gini", "entropy"]),
    splitter: choice(["best", "random"]),
    maxDepth: integer(2, 40, { log: true }),
    minSamplesSplit: integer(2, 2 * largestLeaf, { log: true }),
    minSamplesLeaf: integer(1, largestLeaf, { log: true }),
    minWeightFractionLeaf: real(slight, 0.05, { log: true }),
    maxFeatures: real(0.2, 1),
    maxLeafNodes: integer(4, mostLeaves, { log: true }),
    minImpurityDecrease: real(slight / 10, 0.01, { log: true }),
    classWeight: choice([null, "balanced"]),
  };
  const leafOf = (factor: number) => Math.min(largestLeaf, Math.ceil(factor * Math.sqrt(rows)));
  const base: Genes<typeof space> = {
    criterion: "gini",
    splitter: "best",
    maxDepth: 40,
    minSamplesSplit: 2,
    minSamplesLeaf: leafOf(0.6),
    minWeightFractionLeaf: slight,
    maxFeatures: 1,
    maxLeafNodes: mostLeaves,
    minImpurityDecrease: slight / 10,
    classWeight: null,
  };
  const search: Search<TreeOptions, typeof space> = {
    space,
    fixed: {},
    portfolio: [
      { ...base, minImpurityDecrease: Math.min(20 * slight, 0.01) },
      { ...base, criterion: "entropy", maxDepth: 5, minSamplesLeaf: leafOf(0.4) },
      { ...base, criterion: "entropy", minSamplesLeaf: leafOf(0.1), minSamplesSplit: 2 * leafOf(0.2) },
      { ...base, splitter: "random", minSamplesLeaf: leafOf(0.3) },
    ],
    toOptions: (genes) => ({ ...genes, maxFeatures: { fraction: genes.maxFeatures } }),
  };
  return search;
}
