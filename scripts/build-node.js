import { readFileSync, writeFileSync } from "node:fs";
import { relative, resolve } from "node:path";

const commands = ["fit", "evaluate", "inspect", "export", "worker", "ui"].map((name) => `cli/${name}`);
/** What the command line's own file loads on demand from the code that is shared with the library. */
const sharedParts = [...commands, "io/parquet", "io/workbook"];
const partEntry = (part) => ({ in: `src/${part}.ts`, out: part.replace("/", "-") });
const entry = (name) => ({ in: `src/entries/${name}.ts`, out: name });

const leaveOutParts = {
  name: "leave-out-parts",
  setup: (build) =>
    build.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      const part = relative("src", resolve(resolveDir, path)).replaceAll("\\", "/").replace(/\.js$/, "");
      if (kind === "dynamic-import" && sharedParts.includes(part))
        return { path: `./${partEntry(part).out}.js`, external: true };
    }),
};

/** esbuild leaves regular expressions as written, and one wide character makes a whole file slower to load. */
const onlyAscii = {
  name: "only-ascii",
  setup: (build) =>
    build.onEnd(({ metafile }) => {
      const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
      for (const path of Object.keys(metafile?.outputs ?? {}))
        writeFileSync(path, readFileSync(path, "utf8").replace(/[\u0080-\uffff]/g, escaped));
    }),
};

const nativeGzip = {
  name: "native-gzip",
  setup: (build) =>
    build.onResolve({ filter: /^\.\/unpack\.js$/ }, () => ({ path: resolve("src/io/node/unpack.ts") })),
};

/** Commander loads this for commands that are programs of their own, and darwinfit has none. */
const noChildProcesses = {
  name: "no-child-processes",
  setup(build) {
    build.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      importer.includes("commander") ? { path, namespace: "unused" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "unused" }, () => ({ loader: "empty", contents: "" }));
  },
};

/**
 * The esbuild options of what Node runs. The library and most commands share split chunks. The command line's start
 * and `predict` are one CommonJS file: loading dozens of chunks, or starting the ES module loader at all, takes longer
 * than a few predictions do.
 */
export function nodeBuilds(common) {
  return [
    {
      ...common,
      platform: "node",
      target: "node26",
      entryPoints: [...["index", "evolve", "io", "node-worker"].map(entry), ...sharedParts.map(partEntry)],
      splitting: true,
      // Bundled CommonJS libraries load Node's own modules through require.
      banner: {
        js: 'import { createRequire as createBundleRequire } from "node:module"; const require = createBundleRequire(import.meta.url);',
      },
      plugins: [nativeGzip, onlyAscii],
    },
    {
      ...common,
      platform: "node",
      target: "node26",
      entryPoints: [entry("cli")],
      format: "cjs",
      outExtension: { ".js": ".cjs" },
      minify: true,
      lineLimit: 200,
      plugins: [nativeGzip, leaveOutParts, noChildProcesses, onlyAscii],
    },
  ];
}
