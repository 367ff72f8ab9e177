import { compareLabels, type Label } from "../core/labels.js";
import type { Cells } from "../predict/table.js";
import { isMissingMarker, squeeze } from "../predict/values/text.js";
import { countValues, withoutNumbers } from "./cells.js";

/** One category: the spellings that mean the same, under the commonest of them. */
export interface Level {
  readonly label: Label;
  readonly rows: number;
  /** Positions in the cells' `values`, the commonest first. */
  readonly spellings: readonly number[];
}

export interface Levels {
  readonly cells: Cells;
  /** In ascending order of their labels. A missing value is in none. */
  readonly levels: readonly Level[];
}

const regionCode = /^([A-Z]{2}|EMEA|APAC|LATAM)$/;
const typedAnswer = /^([mfynt]|no|ok)$/;

/** Beside "EU" or "US", "NA" is a place; and "Na" is sodium anywhere. */
function missingTest(keys: readonly string[]): (key: string) => boolean {
  const hasRegions = keys.some((key) => regionCode.test(key) && !/^(NA|NO|OK)$/.test(key));
  return (key) => key !== "Na" && !(key === "NA" && hasRegions) && isMissingMarker(key);
}

/** Case carries the meaning where short codes are common in more than one case: a and A, or AA, Aa and aa. */
function caseMatters(spellings: Map<string, number[]>, counts: Int32Array): boolean {
  const rowsOf = (key: string) =>
    (spellings.get(key) as number[]).reduce((rows, code) => rows + counts[code], 0);
  const short = [...spellings.keys()].filter((key) => key.length <= 2);
  const clashes = [...Map.groupBy(short, (key) => key.toLowerCase())].filter(([, keys]) => keys.length > 1);
  const deliberate = clashes.filter(([folded, keys]) => {
    const [most, next] = keys.map(rowsOf).sort((first, second) => second - first);
    return !typedAnswer.test(folded) && next >= 2 && next >= most / 8;
  });
  return deliberate.length > 0 && deliberate.length >= clashes.length / 2;
}

/** Reads cells as categories. Spellings that differ only in spacing, Unicode form or letter case are one. */
export function findLevels(given: Cells): Levels {
  const cells = withoutNumbers(given);
  const counts = countValues(cells);
  const keys = cells.values.map(squeeze);
  const isMissing = missingTest(keys);
  const present = [...keys.keys()].filter((code) => !isMissing(keys[code]));
  const exact = Map.groupBy(present, (code) => keys[code]);
  const groups = caseMatters(exact, counts)
    ? exact
    : Map.groupBy(present, (code) => keys[code].toLowerCase());
  const levels = Array.from(groups.values(), (spellings) => {
    spellings.sort((first, second) => counts[second] - counts[first]);
    const value = cells.values[spellings[0]];
    const rows = spellings.reduce((total, code) => total + counts[code], 0);
    return { label: typeof value === "string" ? value.trim().normalize() : value, rows, spellings };
  });
  return { cells, levels: levels.sort((first, second) => compareLabels(first.label, second.label)) };
}

/** Each row's position among the levels, or -1. */
export function levelPositions({ cells: { values, codes }, levels }: Levels): Int32Array {
  const ofValue = new Int32Array(values.length).fill(-1);
  for (const [position, { spellings }] of levels.entries())
    for (const code of spellings) ofValue[code] = position;
  const positions = new Int32Array(codes.length);
  for (let row = 0; row < codes.length; row++) positions[row] = ofValue[codes[row]];
  return positions;
}
