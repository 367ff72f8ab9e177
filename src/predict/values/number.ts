export type DecimalMark = "point" | "comma";

const longestNumber = 100;
export const digit = /[\d０-９]/;
const plain = /^-?\d+(\.\d+)?$/;
/** A currency, a percent sign or a common unit. */
export const symbol =
  /(\b[A-Z]{1,2})?\p{Sc}|\b(USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD)\b|(%|[km]g|[kcm]m|ml|ms|min|lbs?|kWh|°[CF]?| [gmshl])$/u;
const spellings = {
  point: /^[-+]?([1-9]\d{0,2}(?:[, '’]\d{2,3})*[, '’]\d{3}|\d+|(?=\.\d))(?:\.(\d*))?(e[-+]?\d+)?$/i,
  comma: /^[-+]?([1-9]\d{0,2}(?:[. '’]\d{3})+|\d+|(?=,\d))(?:,(\d*))?(e[-+]?\d+)?$/i,
};

/** Takes off a symbol, and writes the (12) and 12- of accounts as -12. */
function undecorate(text: string): string {
  const bare = text.normalize("NFKC").replace("−", "-").trim().replace(symbol, "").trim();
  return bare.replace(/^\( ?(.*?) ?\)$|^(.*\d)-$|^- (.*)/, "-$1$2$3");
}

/** The number that text spells with this decimal mark, or NaN. 12% is 12. */
export function parseNumber(text: string, mark: DecimalMark): number {
  if (text.length > longestNumber || !digit.test(text)) return Number.NaN;
  if (mark === "point" && plain.test(text)) return Number(text);
  const bare = undecorate(text);
  const parts = spellings[mark].exec(bare);
  if (!parts) return Number.NaN;
  const size = Number(`${parts[1].replace(/\D/g, "")}.${parts[2] ?? ""}${parts[3] ?? ""}`);
  return size === Infinity ? Number.NaN : bare[0] === "-" ? -size : size;
}

/** As `parseNumber`, where the mark only settles text that both could spell, such as 1,234. */
export function readNumber(text: string, mark: DecimalMark = "point"): number {
  const number = parseNumber(text, mark);
  return Number.isNaN(number) ? parseNumber(text, mark === "point" ? "comma" : "point") : number;
}
