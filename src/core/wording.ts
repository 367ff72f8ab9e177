import { show } from "./errors.js";

/** "1,200". Written by hand because loading a locale costs more than a short run. */
export const wholeText = (value: number): string => value.toFixed(0).replace(/\B(?=(\d{3})+$)/g, ",");

/** "1 row", "1,200 rows". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${wholeText(count)} ${count === 1 ? noun : plural}`;
}

/** The first few items, and how many more there are. */
export function listed<Item>(items: readonly Item[], describe: (item: Item) => string = show): string {
  const shown = items.slice(0, 3).map((item) => describe(item));
  return shown.join(", ") + (items.length > shown.length ? ` and ${items.length - shown.length} more` : "");
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** Seconds since 1970 as a day, and a time of day if asked. */
export const dateText = (seconds: number, withTime = false): string =>
  String(new Date(1000 * seconds).toJSON())
    .slice(0, withTime ? 16 : 10)
    .replace("T", " ");

/** Seconds as hours, minutes and whole seconds: 36:05:09. */
export const clockText = (seconds: number): string =>
  `${Math.floor(seconds / 3600)}${String(new Date(1000 * seconds).toJSON()).slice(13, 19)}`;

export function shortened(text: string, length: number): string {
  const characters = [...text.slice(0, 2 * length + 1)];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}
