import { type MetricName, metricNames, metrics } from "../metrics/table.js";
import type { Column, ColumnType } from "../predict/table.js";
import { formatNumber } from "../report/format.js";
import { type Content, html, table } from "../report/html.js";
import { defaultPositive, readTarget } from "../table/target.js";
import type { TuneOptions } from "../tune/options.js";
import { choice, element, entered, fill, hide, reveal, showingErrors } from "./dom.js";
import type { Loaded } from "./read.js";
import { withFieldName } from "./wording.js";

const usableTypes: readonly ColumnType[] = ["number", "category", "date"];

/** Step 2: the columns of one file, and what the user has chosen about them. */
export class Setup {
  #loaded: Loaded;
  readonly #ignored = new Set<string>();

  constructor(loaded: Loaded, onStart: (options: TuneOptions, fileName: string) => void) {
    this.#loaded = loaded;
    const { columns } = loaded.table;
    const likeliest = columns.findLast(({ type }) => type === "category") ?? columns.at(-1);
    fill(
      "target",
      columns.map((column, index) => choice(index, column.name, column === likeliest)),
    );
    element("target").onchange = () => this.#show();
    element("columns").onchange = ({ target }) => this.#change(target as HTMLInputElement);
    element("setup-form").onsubmit = (event) => {
      event.preventDefault();
      showingErrors("target-error", () => onStart(this.#options(), loaded.file.name));
    };
    this.#show();
    reveal("setup");
  }

  get #target(): Column {
    return this.#loaded.table.columns[Number(entered("target"))];
  }

  #options(): TuneOptions {
    const { classes } = readTarget(this.#target);
    return {
      data: this.#loaded.table,
      target: this.#target.name,
      positive: classes.length === 2 ? classes[Number(entered("positive"))] : undefined,
      metric: entered("metric") as MetricName,
      ignore: [...this.#ignored].filter((name) => name !== this.#target.name),
    };
  }

  async #change({ id, dataset, type, checked, value }: HTMLInputElement): Promise<void> {
    const { name } = this.#loaded.table.columns[Number(dataset.column)];
    if (type === "checkbox") return void this.#ignored[checked ? "delete" : "add"](name);
    const choices = element<HTMLFieldSetElement>("choices");
    choices.disabled = true;
    await showingErrors("target-error", async () => {
      this.#loaded = await this.#loaded.retype(name, value as ColumnType);
      if (name === this.#target.name) this.#showTarget();
    });
    choices.disabled = false;
    this.#showColumns();
    element(id).focus();
  }

  #show(): void {
    this.#showColumns();
    showingErrors("target-error", () => this.#showTarget());
  }

  #line(column: Column, index: number): Content[] {
    const { name, type, missing, reason } = column;
    const isTarget = column === this.#target;
    const canUse = !isTarget && usableTypes.includes(type);
    const state = canUse ? !this.#ignored.has(name) && html`checked` : html`disabled`;
    const types = [...new Set([...usableTypes, type])].map((each) => choice(each, each, each === type));
    return [
      html`<label><input type="checkbox" data-column="${index}" ${state}>${name}${isTarget && " (target)"}</label>`,
      formatNumber(missing),
      html`<select id="type-${index}" data-column="${index}" aria-label="Type of ${name}">${types}</select>`,
      html`<span class="note">${reason}</span>`,
    ];
  }

  #showColumns(): void {
    const { columns, notices } = this.#loaded.table;
    const lines = columns.map((column, index) => this.#line(column, index));
    const markedRow = columns.indexOf(this.#target);
    fill(
      "columns",
      table(["Learn from", "Missing", "Read as", "Because"], lines, { wordsFrom: 2, markedRow }),
    );
    fill(
      "notices",
      notices.map((notice) => html`<li>${withFieldName(notice)}</li>`),
    );
  }

  #showTarget(): void {
    hide("positive-field");
    const { classes, labels } = readTarget(this.#target);
    const isBinary = classes.length === 2;
    const usual = isBinary ? "auroc" : "log-loss";
    fill(
      "metric",
      metricNames.map((name) => choice(name, metrics[name].title, name === usual)),
    );
    if (!isBinary) return;
    const positive = defaultPositive(classes, labels);
    fill(
      "positive",
      classes.map((label, index) => choice(index, String(label), index === positive)),
    );
    element("positive-field").hidden = false;
  }
}
