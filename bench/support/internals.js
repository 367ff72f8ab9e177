import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** Imports modules of src/ that no entry point exposes, such as "table/fit-encoder". */
export async function importInternals(...modules) {
  const contents = modules.map((module) => `export * from "./${module}.ts";`).join("\n");
  const resolveDir = fileURLToPath(new URL("../../src", import.meta.url));
  const options = { stdin: { contents, resolveDir }, bundle: true, format: "esm", write: false };
  const { outputFiles } = await build(options);
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}
