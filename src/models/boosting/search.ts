import { integer, real } from "../../space/genes.js";
import type { DataShape } from "../dataset.js";
import type { Search } from "../family.js";
import type { BoostingOptions } from "./options.js";

const space = {
  learningRate: real(0.02, 0.3, { log: true }),
  maxLeafNodes: integer(3, 128, { log: true }),
  minSamplesLeaf: integer(2, 100, { log: true }),
  l2Regularization: real(0.01, 30, { log: true }),
  maxFeatures: real(0.1, 1, { log: true }),
  subsample: real(0.3, 1),
};

export function boostingSearch({ rows }: DataShape): Search<BoostingOptions, typeof space> {
  const maxLeafNodes = rows < 3000 ? 6 : 24;
  const first = {
    learningRate: 0.1,
    maxLeafNodes,
    minSamplesLeaf: 10,
    l2Regularization: 1,
    maxFeatures: 0.4,
    subsample: 0.8,
  };
  return {
    space,
    fixed: { earlyStopping: true, maxIter: 2000, nIterNoChange: 20, tol: 1e-5 },
    portfolio: [
      first,
      { ...first, learningRate: 0.05, maxLeafNodes: 4 },
      { ...first, learningRate: 0.04, maxLeafNodes: 50 },
    ],
    toOptions: (genes) => genes,
  };
}
