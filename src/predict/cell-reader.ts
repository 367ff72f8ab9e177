import { InputError, show } from "../core/errors.js";
import type { Label } from "../core/labels.js";
import { type CategoryInput, type Input, type QuantityInput, unknownLevel } from "./inputs.js";
import { remember } from "./remember.js";
import { readClock } from "./values/clock.js";
import { parseDate, readDate } from "./values/date.js";
import { levelMatcher } from "./values/match.js";
import { readNumber } from "./values/number.js";
import { isMissingMarker } from "./values/text.js";

/** Turns one cell into an input's number. */
export type CellReader = (value: Label) => number;

/** A reader remembers this many spellings beyond one for each level, and so cannot grow without end. */
const spareSpellings = 100;

function levelReader({ levels }: CategoryInput): CellReader {
  const find = levelMatcher(levels);
  const seen = new Map<Label, number>();
  return (value) => {
    let level = seen.get(value);
    if (level !== undefined) return level;
    level = find(value);
    if (level === unknownLevel && isMissingMarker(value)) level = Number.NaN;
    if (seen.size < levels.length + spareSpellings) seen.set(value, level);
    return level;
  };
}

function dateReader({ name, dateOrder }: QuantityInput): CellReader {
  return (value) => {
    const text = String(value);
    const seconds = readDate(text, dateOrder);
    if (!Number.isNaN(seconds) || Number.isNaN(parseDate(text, "dmy"))) return seconds;
    throw new InputError(
      `${show(text)} in column ${show(name)} could have the day or the month first. Write dates as 2024-01-31.`,
    );
  };
}

function createReader(input: Input): CellReader {
  if (input.kind === "category") return levelReader(input);
  if (input.kind === "date") return dateReader(input);
  const read = input.clock ? readClock : readNumber;
  return (value) => (typeof value === "string" ? read(value, input.decimal) : +value);
}

/** Readers are kept, since one for a category of many levels takes a while to index them. */
export const cellReader: (input: Input) => CellReader = /* @__PURE__ */ remember(createReader);
