import { wholeText } from "../core/wording.js";

const orDash = (format: (value: number) => string) => (value?: number | null) =>
  Number.isFinite(value) ? format(value as number) : "–";

/** Three decimals, or four where three would show a perfect score that is not. Never "-0.000". */
export const formatScore = orDash((value) => {
  if (value < 1 && value >= 0.9995) return Math.min(value, 0.9999).toFixed(4);
  return Math.abs(value) < 1000 ? Number(value.toFixed(3)).toFixed(3) : wholeText(value);
});

/** A metric's title in the middle of a sentence: "log loss", but "AUROC". */
export const midSentence = (title: string) =>
  title.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());

export const formatNumber = orDash((value) => {
  if (value !== 0 && (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e15)) return value.toExponential(2);
  return Math.abs(value) < 1000 ? String(Number(value.toPrecision(4))) : wholeText(value);
});

/** Never rounds to all or nothing what is not. */
export const formatPercent = orDash((share) => {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share < 1 && share > 0.999) return ">99.9%";
  const isNearEnd = share % 1 !== 0 && Math.abs(share - 0.5) > 0.48;
  return `${(100 * share).toFixed(isNearEnd ? 1 : 0)}%`;
});

export const quoted = (label: unknown) => `“${label}”`;

/** A hyper-parameter's value, briefly. */
export function formatSetting(value: unknown): string {
  if (typeof value === "number") return value === Infinity ? "no limit" : formatNumber(value);
  if (Array.isArray(value)) return `[${value.map(formatSetting).join(", ")}]`;
  if (value === null || value === undefined) return value === null ? "none" : "default";
  if (typeof value !== "object") return String(value);
  return "fraction" in value ? `${formatNumber(100 * Number(value.fraction))}%` : JSON.stringify(value);
}
