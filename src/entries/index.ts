import { denseProduct } from "../models/product.js";
import { createEvolveNetwork } from "../neuro/evolve-network.js";
import { evolve } from "./evolve.js";

export * from "./evolve.js";
export * from "./library.js";

/** Evolves a network's weights for any fitness. See {@link EvolveNetwork}. */
export const evolveNetwork = /* @__PURE__ */ createEvolveNetwork(evolve, denseProduct);
