import { denseProduct } from "../models/product.js";
import { createEvolveNetwork } from "../neuro/evolve-network.js";
import { nodePlatform } from "../run/node/platform.js";
import { evolve } from "./evolve.js";
import { createTrain, createTune } from "./tuning.js";

export * from "./evolve.js";
export * from "./library.js";

/** Evolves a network's weights for any fitness. See {@link EvolveNetwork}. */
export const evolveNetwork = /* @__PURE__ */ createEvolveNetwork(evolve, denseProduct);

/** Searches for the best model of a table. See {@link Tune}. */
export const tune = /* @__PURE__ */ createTune(nodePlatform);

/** Fits one model to a table. See {@link Train}. */
export const train = /* @__PURE__ */ createTrain(nodePlatform);
