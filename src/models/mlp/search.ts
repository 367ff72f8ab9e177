import { clamp } from "../../core/clamp.js";
import { choice, integer, real } from "../../space/genes.js";
import type { DataShape } from "../dataset.js";
import type { Search } from "../family.js";
import { mostStepsPerColumn } from "./inputs.js";
import type { MlpOptions } from "./options.js";

const within = (value: number, min: number, max: number) => Math.round(clamp(value, min, max));

/** Small tables take small batches and more patience, so that they get enough steps; large ones take few epochs. */
function schedule(rows: number): Partial<MlpOptions> {
  const batchSize = 16 * within(Math.sqrt(rows) / 16, 2, 16);
  const maxIter = within(2e6 / rows, 5, 100);
  return {
    batchSize,
    maxIter,
    nIterNoChange: within((60 * batchSize) / rows, rows > 1e5 ? 2 : 5, 12),
    averaging: Math.min(2, maxIter / 12),
  };
}

function spaceFor({ rows, columns }: DataShape) {
  return {
    units: integer(24, rows > 1e5 || columns > 1000 ? 128 : 256, { log: true }),
    layers: integer(1, 3),
    activation: choice(["relu", "tanh"]),
    learningRate: choice(["constant", "cosine"]),
    learningRateInit: real(1.5e-3, 1.5e-2, { log: true }),
    alpha: real(1e-3, 0.2, { log: true }),
    lasso: real(0.03, 3, { log: true }),
    dropout: choice([0, 0.1, 0.25]),
    softClip: real(1.5, 6, { log: true }),
    // Each step is one more stored value for every row, so the largest tables get few.
    numericSteps: integer(1, within(3e7 / rows, 1, Math.min(640, mostStepsPerColumn * columns))),
  };
}

export function search(shape: DataShape): Search<MlpOptions, ReturnType<typeof spaceFor>> {
  const space = spaceFor(shape);
  const steps = (wanted: number) => Math.min(wanted, space.numericSteps.max);
  const first = {
    units: shape.classCount > 10 ? 96 : 48,
    layers: 2,
    activation: "relu",
    learningRate: "constant",
    learningRateInit: 6e-3,
    alpha: 0.01,
    lasso: 0.5,
    dropout: 0,
    softClip: 3,
    numericSteps: steps(Math.max(96, shape.columns)),
  } as const;
  return {
    space,
    fixed: { earlyStopping: true, scoring: "loss", softClip: 3, ...schedule(shape.rows) },
    portfolio: [
      first,
      { ...first, units: 64, activation: "tanh", alpha: 0.02, lasso: 0.1, numericSteps: steps(48) },
      {
        ...first,
        units: Math.min(2 * first.units, space.units.max),
        dropout: 0.1,
        lasso: 0.3,
        learningRateInit: 4e-3,
        numericSteps: steps(192),
      },
      { ...first, layers: 1, lasso: 1.5, learningRateInit: 0.01 },
    ],
    toOptions: ({ units, layers, ...options }) => ({
      ...options,
      hiddenLayerSizes: new Array(layers).fill(units),
    }),
  };
}
