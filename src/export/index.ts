// The writers load on first use, so that a program that exports nothing does not pay for them.
import { type Model, modelData } from "../predict/model.js";
import type { JavaScriptExport } from "./javascript.js";

export type { JavaScriptExport };

/**
 * A model and its predictor as one ES module that needs nothing installed, with its types.
 *
 * @example
 * const { code, types } = await exportJavaScript(result.model);
 */
export async function exportJavaScript(model: Model): Promise<JavaScriptExport> {
  const { writeJavaScript } = await import("./javascript.js");
  return writeJavaScript(modelData(model));
}

/**
 * A model as the bytes of an ONNX file, for serving from other languages. It has one input for each column of the
 * table (or `X`, for a model fitted to a matrix), and the outputs `prediction` and `probabilities`.
 *
 * @example
 * await writeFile("churn.onnx", await exportOnnx(result.model));
 */
export async function exportOnnx(model: Model): Promise<Uint8Array> {
  const { writeOnnx } = await import("./onnx/model.js");
  return writeOnnx(modelData(model));
}
