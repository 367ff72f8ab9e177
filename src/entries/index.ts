export * from "./evolve.js";
export * from "./library.js";
