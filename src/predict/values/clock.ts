import { readNumber } from "./number.js";

const clock = /^(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?([ap]m)?$/;

/** The seconds that a time of day or a duration spells, or NaN. 1:30 is an hour and a half. */
export function parseClock(text: string): number {
  const [, hour, minute, second = 0, half] = clock.exec(text.normalize("NFKC").trim().toLowerCase()) ?? [];
  const hours = half ? (+hour % 12) + (half === "pm" ? 12 : 0) : +hour;
  return (hours * 60 + +minute) * 60 + +second;
}

/** A cell of a column of times, where a bare number is seconds already. */
export function readClock(text: string): number {
  return text.includes(":") ? parseClock(text) : readNumber(text);
}
