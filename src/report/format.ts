/** By hand, because loading a locale would slow every import of the library. */
const whole = (value: number) => value.toFixed(0).replace(/\B(?=(\d{3})+$)/g, ",");

const orDash = (format: (value: number) => string) => (value?: number | null) =>
  Number.isFinite(value) ? format(value as number) : "–";

/** Three decimals, or four where three would show a perfect score that is not. Never "-0.000". */
export const formatScore = orDash((value) => {
  if (value < 1 && value >= 0.9995) return Math.min(value, 0.9999).toFixed(4);
  return Math.abs(value) < 1000 ? Number(value.toFixed(3)).toFixed(3) : whole(value);
});

/** A metric's title in the middle of a sentence: "log loss", but "AUROC". */
export const midSentence = (title: string) =>
  title.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());

export const formatNumber = orDash((value) => {
  if (value !== 0 && (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e15)) return value.toExponential(2);
  return Math.abs(value) < 1000 ? String(Number(value.toPrecision(4))) : whole(value);
});

/** Never rounds to all or nothing what is not. */
export const formatPercent = orDash((share) => {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share < 1 && share > 0.999) return ">99.9%";
  const isNearEnd = share % 1 !== 0 && Math.abs(share - 0.5) > 0.48;
  return `${(100 * share).toFixed(isNearEnd ? 1 : 0)}%`;
});

/** Seconds since 1970 as a day, and a time of day if asked. */
export const formatDate = (seconds: number, withTime = false) =>
  new Date(1000 * seconds)
    .toISOString()
    .slice(0, withTime ? 16 : 10)
    .replace("T", " ");

export const quoted = (label: unknown) => `“${label}”`;

/** A hyper-parameter's value, briefly. */
export function formatSetting(value: unknown): string {
  if (typeof value === "number") return value === Infinity ? "no limit" : formatNumber(value);
  if (Array.isArray(value)) return `[${value.map(formatSetting).join(", ")}]`;
  if (value === null || value === undefined) return value === null ? "none" : "default";
  if (typeof value !== "object") return String(value);
  return "fraction" in value ? `${formatNumber(100 * Number(value.fraction))}%` : JSON.stringify(value);
}

export function shortened(text: string, length: number): string {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}
