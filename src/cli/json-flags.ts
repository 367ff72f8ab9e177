import { readFileSync } from "node:fs";
import { InputError, messageOf, show } from "../core/errors.js";
import type { CostMetric, MetricOption } from "../tune/objective.js";

export function readJsonFile(path: string, subject: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    throw new InputError(`${subject} cannot be read from ${path}: ${messageOf(error)}`);
  }
}

/** The value of a flag that takes JSON text or the path of a JSON file. */
export function readJsonFlag(flag: string, value: string): unknown {
  if (!value.trimStart().startsWith("{")) return readJsonFile(value, flag);
  try {
    return JSON.parse(value);
  } catch (error) {
    throw new InputError(`${flag} is not JSON: ${messageOf(error)}`);
  }
}

export interface MetricFlags {
  readonly metric?: string;
  readonly costs?: string;
}

export function metricOf({ metric, costs }: MetricFlags): MetricOption | undefined {
  if (costs === undefined) return metric?.toLowerCase() as MetricOption | undefined;
  if (metric !== undefined) throw new InputError("Give --metric or --costs, not both: costs are the metric.");
  return { costs: readJsonFlag("--costs", costs) as CostMetric["costs"] };
}

function parseValue(text: string): unknown {
  if (text.trim() !== "" && !Number.isNaN(Number(text))) return Number(text);
  try {
    return JSON.parse(text);
  } catch {
    return text.includes(",") ? text.split(",").map(parseValue) : text;
  }
}

/** `name=value` pairs. A value is JSON, a list such as 16,8, or a word; `isList` says where one value is a list of one. */
export function readParams(
  pairs: readonly string[],
  isList: (name: string) => boolean,
): Record<string, unknown> {
  const entries = pairs.map((pair) => {
    const [, name, text] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (!name) throw new InputError(`--param takes name=value, such as maxDepth=4, but got ${show(pair)}.`);
    const value = parseValue(text);
    return [name, isList(name) && typeof value === "number" ? [value] : value];
  });
  return Object.fromEntries(entries);
}
