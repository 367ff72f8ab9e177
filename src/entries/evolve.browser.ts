export * from "../evolve/index.js";
