import { parseClock } from "./clock.js";
import { digit } from "./number.js";

/** Which comes first in a date such as 01/02/2024: the day or the month. */
export type DateOrder = "dmy" | "mdy";

const longestDate = 60;
const months = "january february march april may june july august september october november december".split(
  " ",
);
const calendar =
  /^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?[-/. 年]+(\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?(?:[-/., 月]+(\d{1,4})日?)?(?:[t ,]+(\d\d?:.*))?$/;
const zoned = /^(.*?) ?(?:z|utc|gmt)?(?:([-+])(\d\d):?(\d\d)?)?$/;
/** Reads as a date, but is far more often a version or a section number. */
const dottedCode = /^(\d\.\d+|\d+\.\d)\.\d\d$|^\d+\.\d+$/;

/** A date that lost its format in a spreadsheet: the days since 1900, for the years 1954 to 2064. */
const spreadsheetDay = /^[2-5]\d{4}(\.\d+)?$/;
const spreadsheetDayOf1970 = 25_569;

function secondsOfDay(text: string): number {
  const [, time, sign, zoneHours = 0, zoneMinutes = 0] = zoned.exec(text) ?? [];
  if (Number.parseInt(time, 10) > 24) return Number.NaN;
  return parseClock(time) - (sign === "-" ? -60 : 60) * (+zoneHours * 60 + +zoneMinutes);
}

function secondsAtMidnight(year: string, month: string, day: string): number {
  if (year.length !== 2 && !/^[12]\d{3}$/.test(year)) return Number.NaN;
  const fullYear = year.length === 2 ? +year + (+year < 69 ? 2000 : 1900) : +year;
  const monthIndex = month >= "a" ? months.findIndex((name) => name.startsWith(month)) : +month - 1;
  const date = new Date(Date.UTC(fullYear, monthIndex, +day));
  return date.getUTCMonth() === monthIndex ? date.getTime() / 1000 : Number.NaN;
}

/** The seconds since 1970 that text spells, or NaN. A time with no zone is UTC, on any machine. */
export function parseDate(text: string, order: DateOrder): number {
  if (text.length > longestDate || !digit.test(text)) return Number.NaN;
  const tidy = text.normalize("NFKC").trim().toLowerCase();
  if (spreadsheetDay.test(tidy)) return Math.round((+tidy - spreadsheetDayOf1970) * 86_400);
  const parts = calendar.exec(tidy.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3"));
  if (!parts || dottedCode.test(tidy)) return Number.NaN;
  const [, first, second, third, time] = parts;
  const seconds = time ? secondsOfDay(time) : 0;
  if (/^\d{4}$/.test(first) && second.length + (third ?? "").length > 1)
    return secondsAtMidnight(first, second, third ?? "1") + seconds;
  if (!third) return Number.NaN;
  const monthIsFirst = first >= "a" || (second < "a" && order === "mdy");
  return (
    (monthIsFirst ? secondsAtMidnight(third, first, second) : secondsAtMidnight(third, second, first)) +
    seconds
  );
}

/** As `parseDate`, where the order only settles text that both could spell. Without one, such text is NaN. */
export function readDate(text: string, order?: DateOrder): number {
  const seconds = parseDate(text, order ?? "dmy");
  if (order && !Number.isNaN(seconds)) return seconds;
  const other = parseDate(text, order === "mdy" ? "dmy" : "mdy");
  if (Number.isNaN(seconds)) return other;
  return Number.isNaN(other) || other === seconds ? seconds : Number.NaN;
}
