import { counted } from "../core/wording.js";
import { readTable } from "../io/read-table.js";
import type { ColumnType, Style, Table } from "../predict/table.js";
import { element, entered, fill, hide, showingErrors } from "./dom.js";

/** A table, and the way to read its file again with one column's type changed. */
export interface Loaded {
  readonly file: File;
  readonly table: Table;
  retype(column: string, type: ColumnType): Promise<Loaded>;
}

async function load(file: File, types: Readonly<Record<string, ColumnType>> = {}): Promise<Loaded> {
  const header = entered("header");
  const table = await readTable(file, {
    types,
    encoding: entered("encoding"),
    separator: entered("separator"),
    sheet: entered("sheet"),
    decimal: entered("decimal") as Style["decimal"],
    dateOrder: entered("date-order") as Style["dateOrder"],
    header: header === undefined ? undefined : header === "yes",
  });
  return { file, table, retype: (column, type) => load(file, { ...types, [column]: type }) };
}

/** Most files that cannot be read need one of the options. */
function offerOptions(error: unknown): never {
  element<HTMLDetailsElement>("read-details").open = true;
  throw error;
}

async function sampleFile(): Promise<File> {
  const { default: text } = await import("../../examples/data/synthetic-churn.csv");
  return new File([text], "synthetic-churn.csv");
}

function acceptDrops(open: (file: File) => void): void {
  const highlight = (isOver: boolean) => element("drop").classList.toggle("over", isOver);
  // Without these, a file dropped beside the target would replace the page.
  document.ondragover = (event) => {
    event.preventDefault();
    highlight(true);
  };
  document.ondragleave = () => highlight(false);
  document.ondrop = (event) => {
    event.preventDefault();
    highlight(false);
    const file = event.dataTransfer?.files[0];
    if (file && !element<HTMLFieldSetElement>("reading").disabled) open(file);
  };
}

/** Step 1: calls `onLoad` with each table that the user opens. */
export function offerReading(onLoad: (loaded: Loaded) => void): void {
  let latest: File | undefined;
  const open = (file: File) =>
    showingErrors("read-error", async () => {
      latest = file;
      hide("setup", "search", "result");
      fill("read-status", `Reading ${file.name}…`);
      const loaded = await load(file)
        .catch(offerOptions)
        .finally(() => fill("read-status"));
      if (latest !== file) return;
      const { rows, columns } = loaded.table;
      fill("read-status", `${file.name}: ${counted(rows, "row")} and ${counted(columns.length, "column")}.`);
      onLoad(loaded);
    });
  const picker = element<HTMLInputElement>("file");
  picker.onchange = () => {
    if (picker.files?.[0]) open(picker.files[0]);
    picker.value = "";
  };
  element("browse").onclick = () => picker.click();
  element("sample").onclick = () => showingErrors("read-error", async () => open(await sampleFile()));
  element("read-options").onchange = () => latest && open(latest);
  acceptDrops(open);
}
