import { acquireWorkspace } from "../../kernels/generated/dense.js";
import { parameterCount } from "../../neuro/network.js";
import { outputCount } from "../../predict/link.js";
import { real } from "../../space/genes.js";
import { rowWeights } from "../common-options.js";
import { passWork, recordBytes, tileRows } from "../dense/layout.js";
import { lbfgsVectors } from "../dense/lbfgs.js";
import { loadTiles } from "../dense/rows.js";
import { standardScaling } from "../dense/scalings.js";
import type { Family, Search } from "../family.js";
import { fitLogistic, type LogisticDetails, unscaledWeights } from "./fit.js";
import { type LogisticOptions, logisticOptions } from "./options.js";

const space = { C: real(1e-4, 1e3, { log: true }) };

const search: Search<LogisticOptions, typeof space> = {
  space,
  fixed: {},
  portfolio: [{ C: 0.1 }, { C: 0.01 }, { C: 30 }],
  toOptions: (genes) => genes,
};

export const logisticFamily: Family<LogisticOptions, LogisticDetails> = {
  name: "logistic",
  learner: "logisticRegression",
  encoding: "scaled",
  options: logisticOptions,
  search: () => search,
  estimate({ maxIter }, { rows, columns, classCount }) {
    const sizes = [columns, outputCount(classCount)];
    const iterations = Math.min(maxIter, classCount === 2 ? 15 : 40);
    return {
      work: rows * (2 * columns + iterations * passWork(sizes)) + 1e5,
      bytes:
        (rows + 4 * tileRows) * (recordBytes(columns) + 12) + (lbfgsVectors + 4) * 4 * parameterCount(sizes),
    };
  },
  prepare(training, validation) {
    const workspace = acquireWorkspace();
    const scaling = standardScaling(workspace, training.features);
    const validationTiles = validation && loadTiles(workspace, validation, scaling);
    return {
      fit(options, spend) {
        const weighted = { ...training, weights: rowWeights(options.classWeight, training) };
        const { network, ...progress } = workspace.scoped(() =>
          fitLogistic(workspace, weighted, scaling, options, spend),
        );
        return {
          size: parameterCount(network.sizes),
          body: () => ({ kind: "network", activation: "identity", scaling, layers: network.readLayers() }),
          details: () => ({ ...unscaledWeights(network.readLayers()[0], scaling), ...progress }),
          validationProbabilities: validationTiles && (() => network.probabilities(validationTiles)),
        };
      },
      release: () => workspace.release(),
    };
  },
};
