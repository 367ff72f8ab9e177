import { messageOf } from "../core/errors.js";
import { type Content, html } from "../report/html.js";
import { withFieldName } from "./wording.js";

export const element = <Kind extends HTMLElement = HTMLElement>(id: string) =>
  document.getElementById(id) as Kind;

/** The value of an input or a select; undefined if it is empty. */
export const entered = (id: string) => element<HTMLInputElement>(id).value || undefined;

/** Replaces an element's content. Anything that is not `Markup` is written as text. */
export function fill(id: string, ...content: Content[]): void {
  element(id).innerHTML = html`${content}`.text;
}

export const choice = (value: string | number, text: string, isSelected = false) =>
  html`<option value="${value}"${isSelected && html` selected`}>${text}</option>`;

/** Shows a step, and moves the keyboard and the view to it. */
export function reveal(id: string): void {
  element(id).hidden = false;
  element(id).querySelector("h2")?.focus({ preventScroll: true });
  element(id).scrollIntoView({ block: "nearest" });
}

export function hide(...ids: string[]): void {
  for (const id of ids) element(id).hidden = true;
}

/** Runs `work`, and puts any error in words in the element `id`. */
export async function showingErrors(id: string, work: () => unknown): Promise<void> {
  fill(id);
  try {
    await work();
  } catch (error) {
    fill(id, withFieldName(messageOf(error)));
  }
}

export function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
