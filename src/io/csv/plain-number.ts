const space = 32;
const comma = 44;
const minus = 45;
const zero = 48;
const lowerE = 101;
const powersOfTen = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/**
 * The value of text such as -12.5, exactly as `Number` gives it, or NaN for anything that needs a closer look.
 * That includes whole numbers whose text says more than their value: 007, and ids too long for a double.
 */
export function plainNumber(text: string, decimalMark: number): number {
  const end = text.length;
  if (end === 0) return Number.NaN;
  const start = end > 1 && text.charCodeAt(0) === space ? 1 : 0;
  // Arithmetic and not a branch, since signs often come at random.
  const minuses = +(text.charCodeAt(start) === minus);
  const first = start + minuses;
  let digits = 0;
  let markAt = -1;
  let at = first;
  for (; at < end; at++) {
    const digit = text.charCodeAt(at) - zero;
    if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
    else if (digit + zero === decimalMark && markAt < 0 && at > first) markAt = at;
    else break;
  }
  if (at === first) return Number.NaN;
  const decimals = markAt < 0 ? 0 : at - markAt - 1;
  if (at === end && markAt < 0 && (at - first > 15 || (at - first > 1 && text.charCodeAt(first) === zero)))
    return Number.NaN;
  // Both operands are exact, so the one rounding of the division is the right one.
  if (at === end && digits < 2 ** 53 && decimals < powersOfTen.length)
    return ((1 - 2 * minuses) * digits) / powersOfTen[decimals];
  if (at < end && ((text.charCodeAt(at) | 32) !== lowerE || (markAt < 0 && at - first > 1)))
    return Number.NaN;

  const number = Number(decimalMark === comma && markAt >= 0 ? text.replace(",", ".") : text);
  return Number.isFinite(number) ? number : Number.NaN;
}
