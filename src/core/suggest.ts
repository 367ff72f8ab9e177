import { closest, distance } from "fastest-levenshtein";
import { InputError, show } from "./errors.js";

const longestList = 30;

/** The error for a name that is not among the known ones, such as `unknownName("column", "Chrun", names)`. */
export function unknownName(kind: string, name: string, known: readonly string[]): InputError {
  if (known.length === 0) return new InputError(`There is no ${kind} ${show(name)}.`);
  const list = known.length <= longestList ? ` The choices are: ${known.join(", ")}.` : "";
  const nearest = closest(name, known);
  const isFar = distance(name, nearest) > 0.7 * Math.max(name.length, nearest.length);
  const guess = list && isFar ? "" : ` Did you mean ${show(nearest)}?`;
  return new InputError(`There is no ${kind} ${show(name)}.${guess}${list}`);
}
