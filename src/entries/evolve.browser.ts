import { createEvolve } from "../evolve/evolve.js";
import { webPlatform } from "../run/web/platform.js";

export * from "../evolve/index.js";

/** Searches a space for the genes with the best fitness. See {@link Evolve}. */
export const evolve = /* @__PURE__ */ createEvolve(webPlatform);
