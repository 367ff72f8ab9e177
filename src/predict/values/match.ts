import type { Label } from "../../core/labels.js";
import { fold, squeeze } from "./text.js";

type Key = (value: Label) => string;

const trueOrFalse = (value: Label) =>
  fold(value)
    .replace(/^(yes|1)$/, "true")
    .replace(/^(no|0)$/, "false");
/** Spreadsheets drop leading zeros, and change the decimal mark. */
const asNumber = (value: Label) =>
  fold(value)
    .replace(/^0+(?=\d+$)/, "")
    .replace(/^(-?\d+),(\d+)$/, "$1.$2");

/** Gives a value's position among the known ones, or -1. Keys are tried in turn; one that fits two fits none. */
function matcher(known: readonly Label[], keys: readonly Key[]): (value: Label) => number {
  const positions: Map<string, number>[] = [];
  const index = (key: Key) => {
    const found = new Map<string, number>();
    for (const [position, text] of known.map(key).entries()) found.set(text, found.has(text) ? -1 : position);
    return found;
  };
  return (value) => {
    for (let turn = 0; turn < keys.length; turn++) {
      positions[turn] ??= index(keys[turn]);
      const position = positions[turn].get(keys[turn](value));
      if (position !== undefined) return position;
    }
    return -1;
  };
}

/** Finds a category or a class, however it is spelled. */
export function levelMatcher(levels: readonly Label[]): (value: Label) => number {
  return matcher(levels, [String, squeeze, fold, asNumber, trueOrFalse]);
}

/** Finds a column, whatever its letter case and however its words are joined. */
export function nameMatcher(names: readonly string[]): (name: string) => number {
  return matcher(names, [String, squeeze, fold, (name) => fold(name).replace(/(?<=\D)[-_]|[-_](?=\D)/g, "")]);
}
