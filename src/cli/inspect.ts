import TextTable from "cli-table3";
import { counted, shortened } from "../core/wording.js";
import { summarize } from "../table/summarize.js";
import { printJson } from "./print.js";
import { printable } from "./printable.js";
import { type ReadingFlags, readTableFile } from "./reading.js";

/** Laying out a table takes time by the square of its rows, so a long one is drawn in parts. */
const rowsPerPart = 250;
const longestExamples = 40;

const borders =
  "top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid middle";
const chars = Object.fromEntries(borders.split(" ").map((border) => [border, ""]));

function drawn(rows: string[][]): string {
  const table = new TextTable({
    head: ["Column", "Type", "Missing", "Distinct", "Examples", "Why"],
    colAligns: ["left", "left", "right", "right"],
    chars,
    style: { head: [], border: [], "padding-left": 0, "padding-right": 2 },
  });
  table.push(...rows);
  return table.toString().replace(/ +$/gm, "");
}

export async function inspectCommand(
  file: string,
  flags: ReadingFlags & { readonly json?: boolean },
): Promise<void> {
  const table = await readTableFile(file, flags);
  const columns = table.columns.map(summarize);
  if (flags.json) return printJson({ rows: table.rows, columns, notices: table.notices });
  const rows = columns.map(({ name, type, missing, distinct, examples, reason }) =>
    [name, type, `${missing}`, `${distinct}`, shortened(examples.join(", "), longestExamples), reason].map(
      printable,
    ),
  );
  const sections = [`${counted(table.rows, "row")}, ${counted(columns.length, "column")}`];
  for (let start = 0; start < rows.length; start += rowsPerPart)
    sections.push(drawn(rows.slice(start, start + rowsPerPart)));
  if (table.notices.length > 0) sections.push(table.notices.map(printable).join("\n"));
  process.stdout.write(`${sections.join("\n\n")}\n`);
}
