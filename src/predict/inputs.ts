import * as v from "valibot";
import { byKind, count, finite, oneOf, text } from "./schemas.js";
import type { Style } from "./table.js";

interface Described {
  readonly name: string;
  /** The share of training rows with no value. */
  readonly missing: number;
}

/** A column of numbers, or of dates as seconds since 1970. Its style settles text such as 1,234 or 01/02/2024. */
export interface QuantityInput extends Described, Style {
  readonly kind: "number" | "date";
  readonly min: number;
  readonly max: number;
  /** The values below which 10%, 30%, 50%, 70% and 90% of the training values lie. */
  readonly quantiles: readonly number[];
  /** The dates' finest step, in seconds: a second, a day or a month. */
  readonly resolution?: number;
  /** Whether the numbers were written as times, such as 14:30, and stand for seconds. */
  readonly clock?: true;
}

export interface CategoryInput extends Described {
  readonly kind: "category";
  /** The commonest first. A cell is read as its position here. */
  readonly levels: readonly string[];
  /** The training rows of each level. */
  readonly counts: readonly number[];
}

/** A column that a model takes, as it was in the training rows. */
export type Input = QuantityInput | CategoryInput;

/** The position of a level that training never saw. A missing one is NaN. */
export const unknownLevel = -1;

const described = { name: text, missing: finite };
const quantity = {
  ...described,
  min: finite,
  max: finite,
  quantiles: v.array(finite),
  resolution: v.optional(finite),
  clock: v.optional(oneOf(true)),
  decimal: v.optional(oneOf("point", "comma")),
  dateOrder: v.optional(oneOf("dmy", "mdy")),
};

export const inputSchema: v.GenericSchema<unknown, Input> = v.pipe(
  byKind({
    number: quantity,
    date: quantity,
    category: { ...described, levels: v.array(text), counts: v.array(count) },
  }),
  v.check((input) =>
    input.kind === "category" ? input.levels.length === input.counts.length : input.quantiles.length === 5,
  ),
);
