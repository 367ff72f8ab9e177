import { InputError, show } from "../core/errors.js";
import type { Input } from "./inputs.js";
import { nameMatcher } from "./values/match.js";

/** Each input's position among the names, or -1. No column serves two inputs. */
export function locate(inputs: readonly Input[], names: readonly string[]): number[] {
  const find = nameMatcher(names);
  const positions = inputs.map(({ name }) => find(name));
  const isExact = (input: number) => names[positions[input]] === inputs[input].name;
  const taken = new Set(positions.filter((_, input) => isExact(input)));
  return positions.map((position, input) => (isExact(input) || !taken.has(position) ? position : -1));
}

/** Refuses data that lacks some of the inputs, and names them. */
export function requireAll(inputs: readonly Input[], isFound: (input: number) => boolean): void {
  const absent = inputs.filter((_, input) => !isFound(input)).map(({ name }) => show(name));
  if (absent.length === 0) return;
  const more = absent.length > 10 ? ` and ${absent.length - 10} more` : "";
  throw new InputError(
    `The model needs ${absent.length > 1 ? "columns" : "a column"} that the data lacks: ${absent.slice(0, 10).join(", ")}${more}. ` +
      "A value that is not known may be empty or null.",
  );
}
