import { choice, integer, real } from "../../space/genes.js";
import type { DataShape } from "../dataset.js";
import type { Search } from "../family.js";
import type { MlpOptions } from "./options.js";

const space = {
  units: integer(16, 192, { log: true }),
  layers: integer(1, 3),
  learningRateInit: real(1e-3, 2e-2, { log: true }),
  alpha: real(1e-4, 1, { log: true }),
  dropout: choice([0, 0.1, 0.25]),
};

export function search({ rows }: DataShape): Search<MlpOptions, typeof space> {
  return {
    space,
    fixed: {
      earlyStopping: true,
      scoring: "loss",
      softClip: 3,
      averaging: 1,
      nIterNoChange: 5,
      maxIter: Math.max(4, Math.min(100, Math.round(2e6 / rows))),
    },
    portfolio: [
      { units: 64, layers: 2, learningRateInit: 5e-3, alpha: 0.01, dropout: 0.1 },
      { units: 32, layers: 1, learningRateInit: 1e-2, alpha: 0.1, dropout: 0 },
      { units: 128, layers: 2, learningRateInit: 5e-3, alpha: 1e-3, dropout: 0.1 },
    ],
    toOptions: ({ units, layers, ...options }) => ({
      ...options,
      hiddenLayerSizes: new Array(layers).fill(units),
    }),
  };
}
