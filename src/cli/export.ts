import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { InputError, show } from "../core/errors.js";
import { checked, oneOf } from "../core/options.js";
import { writeJavaScript } from "../export/javascript.js";
import { writeOnnx } from "../export/onnx/model.js";
import type { ModelData } from "../predict/model-file.js";
import { replaceFiles, writingTo } from "../run/node/files.js";
import { readModel } from "./model-file.js";
import { printable } from "./printable.js";

export interface ExportFlags {
  readonly format: string;
  readonly out: string;
}

type Files = [path: string, content: string | Uint8Array][];

function moduleFiles(model: ModelData, out: string): Files {
  if (!/\.m?js$/.test(out)) {
    throw new InputError(
      `The export is an ES module, so --out must end in .mjs or .js, but is ${show(out)}.`,
    );
  }
  const { code, types } = writeJavaScript(model);
  return [
    [out, code],
    [out.replace(/\.(m?)js$/, ".d.$1ts"), types],
  ];
}

function onnxFiles(model: ModelData, out: string): Files {
  if (/\.json$/i.test(out)) {
    throw new InputError(`--out is ${show(out)}, which could replace a saved model. End its name in .onnx.`);
  }
  if (existsSync(out) && !/\.onnx$/i.test(out))
    throw new InputError(`--out is ${show(out)}, which exists and is no ONNX file. End its name in .onnx.`);
  return [[out, writeOnnx(model)]];
}

/** `darwinfit export`: writes a saved model as an ES module with its types, or as ONNX. */
export function exportCommand(modelPath: string, { format, out }: ExportFlags): void {
  checked("--format", format, oneOf("js", "onnx"));
  const model = readModel(modelPath);
  const files: Files = format === "js" ? moduleFiles(model, out) : onnxFiles(model, out);
  writingTo(out, () => mkdirSync(dirname(out), { recursive: true }));
  replaceFiles(files);
  for (const [path] of files) process.stdout.write(`Wrote ${printable(path)}\n`);
}
