export * from "./evolve.browser.js";
export * from "./library.js";
