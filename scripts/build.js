import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { buildKernels } from "./build-kernels.js";
import { nodeBuilds } from "./build-node.js";
import { pageBuild } from "./build-page.js";
import { predictorDefine } from "./build-predictor.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));

// Libraries that every start needs are bundled, since loading their many files costs more than the job.
const common = {
  bundle: true,
  format: "esm",
  target: "es2025",
  outdir: "dist",
  metafile: true,
  mainFields: ["module", "main"],
  external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
  define: { DARWINFIT_VERSION: JSON.stringify(manifest.version), ...(await predictorDefine()) },
};

const entries = (...names) => names.map((name) => `src/entries/${name}.ts`);

function writeLicences(results) {
  const inputs = results.flatMap((result) => Object.keys(result.metafile.inputs));
  const folders = new Set(
    inputs.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
  );
  const sections = [...folders].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[sc]e/i.test(entry));
    return `# ${name} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : ""}`;
  });
  writeFileSync("dist/BUNDLED-LICENCES.txt", sections.join("\n"));
}

await buildKernels();
for (const entry of existsSync("dist") ? readdirSync("dist") : []) {
  if (entry !== "types") rmSync(`dist/${entry}`, { recursive: true });
}
const browser = {
  ...common,
  platform: "browser",
  mainFields: ["browser", "module", "main"],
  outdir: "dist/browser",
};
const webWorker = await build({ ...browser, entryPoints: entries("web-worker"), minify: true, write: false });
browser.define = { ...common.define, DARWINFIT_WEB_WORKER: JSON.stringify(webWorker.outputFiles[0].text) };

const builds = [
  { ...common, entryPoints: entries("predict"), platform: "neutral", minify: true, lineLimit: 2500 },
  ...nodeBuilds(common),
  {
    ...browser,
    entryPoints: ["index", "evolve", "io"].map((name) => ({
      in: `src/entries/${name}.browser.ts`,
      out: name,
    })),
    splitting: true,
  },
  pageBuild(browser),
];
writeLicences(await Promise.all(builds.map(build)));
