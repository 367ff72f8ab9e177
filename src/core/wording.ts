import { show } from "./errors.js";

/** "1 row", "1,200 rows". Written by hand because loading a locale costs more than a short run. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? noun : plural}`;
}

/** The first few items, and how many more there are. */
export function listed<Item>(items: readonly Item[], describe: (item: Item) => string = show): string {
  const shown = items.slice(0, 3).map((item) => describe(item));
  return shown.join(", ") + (items.length > shown.length ? ` and ${items.length - shown.length} more` : "");
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`;
