import { version } from "../core/version.js";
import type { Input } from "../predict/inputs.js";
import { type ModelData, writeModelFile } from "../predict/model-file.js";

/** `darwinfit/predict` as a script that defines `darwinfit`, filled in by the build. */
declare const DARWINFIT_PREDICTOR: string;

/** A model as source code. */
export interface JavaScriptExport {
  /** One ES module that exports `classes`, `predict(rows)` and `predictProba(rows)`, and imports nothing. */
  readonly code: string;
  /** The module's `.d.ts`, which types its rows and labels. */
  readonly types: string;
}

/** A value as a literal of plain ASCII, which can end neither a comment nor a script element around it. */
function literal(value: unknown): string {
  return JSON.stringify(value).replace(
    /[^ -~]|<|(?<=\*)\//g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** More levels than this would slow an editor down and help nobody. */
const mostListedLevels = 100;

function cellType(input: Input): string {
  if (input.kind !== "category") return input.kind === "date" ? "Date | string" : "number | string";
  if (input.levels.length > mostListedLevels) return "string | number | boolean";
  // `string & {}` takes any other category, and still lets an editor offer the known ones.
  return [...input.levels.map(literal), "(string & {})", "number", "boolean"].join(" | ");
}

function rowType({ inputs }: ModelData): string {
  if (typeof inputs === "number") {
    return `/** ${inputs} numbers, in the order of the training columns. */\nexport type Row = ArrayLike<number | null | undefined>;`;
  }
  const cells = inputs.map(
    (input) => `  readonly ${literal(input.name)}: ${cellType(input)} | null | undefined;\n`,
  );
  return `/** Cells by column name, as typed values or as a file's strings. */\nexport interface Row {\n${cells.join("")}}`;
}

export function writeJavaScript(model: ModelData): JavaScriptExport {
  const header = `// A classifier exported by darwinfit ${version}.`;
  const labels = model.classes.map(literal);
  // The model goes in as JSON text: it parses faster than an object literal, and "__proto__" stays a plain key.
  const code = `${header} Its predictor holds code of darwinfit and of valibot, both under the MIT licence.
${DARWINFIT_PREDICTOR}
export const { classes, predict, predictProba } = darwinfit.loadModel(JSON.parse(${literal(JSON.stringify(writeModelFile(model)))}));
`;
  const types = `${header}

export type Label = ${labels.join(" | ")};

${rowType(model)}

export declare const classes: readonly [${labels.join(", ")}];

export declare function predict(rows: readonly Row[]): Label[];

/** One list for each row, in the order of \`classes\`. */
export declare function predictProba(rows: readonly Row[]): number[][];
`;
  return { code, types };
}
