/** Markup that is safe to write as it is. Everything else that `html` is given is escaped. */
export class Markup {
  constructor(readonly text: string) {}
}

export type Content = Markup | string | number | boolean | undefined | null | readonly Content[];

function toText(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(toText).join("");
  if (content === undefined || content === null || content === false) return "";
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template whose values are text unless they are `Markup`. Lists are joined; false and nothing are left out. */
export function html(strings: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(
    strings.map((string, index) => string.replace(/\n\s*/g, "\n") + toText(values[index])).join(""),
  );
}

export const section = (title: string, ...content: Content[]) =>
  html`<section><h2>${title}</h2>${content}</section>`;

export const note = (text: Content) => html`<p class="note">${text}</p>`;

export const sideBySide = (...content: Content[]) => html`<div class="pair">${content}</div>`;

export const figure = (title: string, explanation: Content, content: Content) =>
  html`<figure><figcaption><h3>${title}</h3>${note(explanation)}</figcaption><div>${content}</div></figure>`;

export const folded = (summary: string, content: Content) =>
  html`<details><summary>${summary}</summary>${content}</details>`;

export const bar = (share: number) =>
  html`<span class="bar"><span style="width:${(100 * share).toFixed(1)}%"></span></span>`;

interface TableOptions {
  /** The columns from this one on hold words, not numbers. */
  readonly wordsFrom?: number;
  readonly markedRow?: number;
}

/** A table whose first column names each row. On a narrow screen it scrolls by itself. */
export function table(
  head: readonly Content[],
  rows: readonly (readonly Content[])[],
  { wordsFrom = Infinity, markedRow }: TableOptions = {},
): Markup {
  const kind = (column: number) => (column === 0 || column >= wordsFrom) && html` class="words"`;
  const line = ([name, ...cells]: readonly Content[], row: number) =>
    html`<tr${row === markedRow && html` class="marked"`}><th scope="row">${name}</th>${cells.map(
      (cell, column) => html`<td${kind(column + 1)}>${cell}</td>`,
    )}</tr>`;
  return html`<div class="scroll"><table>
    <thead><tr>${head.map((name, column) => html`<th scope="col"${kind(column)}>${name}</th>`)}</tr></thead>
    <tbody>${rows.map(line)}</tbody>
  </table></div>`;
}
