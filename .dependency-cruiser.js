const learners = ["core", "space", "metrics", "predict", "kernels", "evolve"];

/** What each folder of src/ may import. The shells (entries, cli, web) may import anything. */
const allowedImports = {
  core: [],
  space: ["core"],
  metrics: ["core"],
  predict: ["core"],
  table: ["core", "predict"],
  io: ["core", "table"],
  kernels: ["core"],
  evolve: ["core", "space"],
  neuro: learners,
  models: [...learners, "table", "neuro"],
  tune: [...learners, "table", "neuro", "models"],
  run: [...learners, "table", "io", "neuro", "models", "tune"],
  report: ["core", "metrics", "predict"],
  export: ["core", "metrics", "predict"],
};

export default {
  forbidden: [
    ...Object.entries(allowedImports).map(([folder, allowed]) => ({
      name: `imports-of-${folder}`,
      severity: "error",
      from: { path: `^src/${folder}/` },
      to: { path: "^src/", pathNot: `^src/(${[folder, ...allowed].join("|")})/` },
    })),
    {
      name: "node-only-in-adapters",
      severity: "error",
      from: { pathNot: ["^src/cli/", "/node/"] },
      to: { dependencyTypes: ["core"] },
    },
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
  ],
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};
