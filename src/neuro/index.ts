export type { EvolvedNetwork, EvolveNetwork, EvolveNetworkOptions } from "./evolve-network.js";
export type { Network } from "./network.js";
export type { WeightSearchOptions } from "./weight-search.js";
