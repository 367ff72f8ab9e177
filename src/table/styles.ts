import { InputError, show } from "../core/errors.js";
import type { Quantities, Style } from "../predict/table.js";
import type { Draft, PlaceOf } from "./infer-column.js";
import { dateOrderEvidence, decimalEvidence, readQuantity } from "./quantities.js";

export type TrainedStyle = Style & Pick<Quantities, "clock">;

export interface StyleHints extends Style {
  /** The separator of the text file that the cells come from. */
  readonly separator?: string;
  /** The style to take, with a notice, for a column in which the table shows none. */
  readonly fallback?: (name: string) => TrainedStyle | undefined;
}

/** The choice that every column with an opinion shares. */
function unanimous<Choice>(choices: readonly (Choice | undefined)[]): Choice | undefined {
  const given = new Set(choices.filter((choice) => choice !== undefined));
  return given.size === 1 ? [...given][0] : undefined;
}

function shownStyle({ cells, quantities }: Draft): Style & { ambiguous?: number } {
  if (!quantities || quantities.clock) return {};
  if (quantities.kind === "date") {
    const { choice, ambiguous } = dateOrderEvidence(cells.values);
    return { dateOrder: choice, ambiguous };
  }
  const { choice, ambiguous } = decimalEvidence(cells.values);
  return { decimal: choice, ambiguous };
}

/** The style for a value that nothing in the table settles, with the notice that says so; or a refusal. */
function assume({ name, quantities }: Draft, text: string, place: string, hints: StyleHints) {
  const subject = `${show(text)} in column ${show(name)} (${place})`;
  const fallback = hints.fallback?.(name);
  if (quantities?.kind === "date") {
    const advice = "--date-order dmy or --date-order mdy (dateOrder in the library)";
    const dateOrder = fallback?.dateOrder;
    if (!dateOrder)
      throw new InputError(`${subject} could have the day or the month first. Say which with ${advice}.`);
    return {
      style: { dateOrder },
      notice: `${subject} is read as ${dateOrder}, as in training. To say otherwise, use ${advice}.`,
    };
  }
  const advice = "--decimal point or --decimal comma (decimal in the library)";
  const { separator = "," } = hints;
  if (separator !== "," && text.includes(",") && !fallback?.decimal) {
    throw new InputError(
      `${subject} could have a decimal comma or a thousands comma. Say which with ${advice}.`,
    );
  }
  const decimal = separator === "," && hints.separator ? "point" : (fallback?.decimal ?? "point");
  const isUsual = decimal === "point" && separator !== ";" && !text.includes(",");
  const notice = `${subject} is read as ${readQuantity(text, "number", { decimal })}. To say otherwise, use ${advice}.`;
  // A mere guess is not recorded, so that a model can still read the column as it did in training.
  const isGuess = !fallback && hints.separator !== ",";
  return { style: isGuess ? {} : { decimal }, notice: isUsual ? undefined : notice };
}

/**
 * Settles how each column writes its numbers or dates: by the column's own values, else by the caller's word, else
 * by the other columns'. Returns the drafts with their values read in that style.
 */
export function settleStyles(drafts: readonly Draft[], hints: StyleHints, placeOf: PlaceOf): Draft[] {
  const shown = drafts.map(shownStyle);
  const common = {
    decimal: unanimous(shown.map(({ decimal }) => decimal)),
    dateOrder: unanimous(shown.map(({ dateOrder }) => dateOrder)),
  };
  return drafts.map((draft, index) => {
    const { cells, quantities } = draft;
    if (!quantities) return draft;
    const { kind } = quantities;
    const field = kind === "date" ? "dateOrder" : "decimal";
    const { ambiguous } = shown[index];
    const choice = shown[index][field] ?? hints[field] ?? common[field];
    if (ambiguous === undefined && shown[index][field] === undefined) return draft;
    const { style, notice } =
      ambiguous !== undefined && choice === undefined
        ? assume(draft, String(cells.values[ambiguous]), placeOf(cells.codes.indexOf(ambiguous)), hints)
        : { style: { [field]: choice }, notice: undefined };
    return { ...draft, quantities: restyled(draft, quantities, style), assumption: notice };
  });
}

/** Values were first read with a decimal point and the day first. */
function restyled({ cells }: Draft, quantities: Quantities, style: Style): Quantities {
  if (style.decimal !== "comma" && style.dateOrder !== "mdy") return { ...quantities, ...style };
  const values = new Float64Array(cells.values.map((value) => readQuantity(value, quantities.kind, style)));
  return { ...quantities, ...style, values };
}
