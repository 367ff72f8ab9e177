import { build } from "esbuild";

/** The define that gives the JavaScript export its predictor: `darwinfit/predict` as the text of one script. */
export async function predictorDefine() {
  const { outputFiles } = await build({
    entryPoints: ["src/entries/predict.ts"],
    bundle: true,
    minify: true,
    lineLimit: 2500,
    write: false,
    format: "iife",
    globalName: "darwinfit",
    target: "es2025",
    platform: "neutral",
    mainFields: ["module", "main"],
  });
  return { DARWINFIT_PREDICTOR: JSON.stringify(outputFiles[0].text) };
}
