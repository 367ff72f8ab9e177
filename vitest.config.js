import { readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";

// Tests import the built package by its name, so they see what users see, workers included.
const server = { deps: { external: [/\/dist\//] } };

// The few tests that import src/ directly need what the build would fill in.
const define = {
  DARWINFIT_VERSION: JSON.stringify(JSON.parse(readFileSync("package.json", "utf8")).version),
};

export default defineConfig({
  test: {
    projects: [
      {
        define,
        test: {
          name: "unit",
          include: ["test/**/*.test.js"],
          exclude: ["test/system/**"],
          execArgv: ["--expose-gc"],
          testTimeout: 60_000,
          hookTimeout: 60_000,
          server,
        },
      },
      {
        test: {
          name: "system",
          include: ["test/system/**/*.test.js"],
          testTimeout: 600_000,
          hookTimeout: 600_000,
          fileParallelism: false,
          server,
        },
      },
    ],
  },
});
