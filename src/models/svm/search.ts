import { clamp } from "../../core/clamp.js";
import { type Genes, real } from "../../space/genes.js";
import type { DataShape } from "../dataset.js";
import type { Search } from "../family.js";
import type { SvmOptions } from "./options.js";

/** Standardised rows lie about sqrt(2 x columns) apart, so gamma is searched around 1 / columns. */
export function svmSearch({ rows, columns }: DataShape): Search<SvmOptions> {
  const space = {
    C: real(0.3, 300, { log: true }),
    gamma: real(0.05 / columns, 16 / columns, { log: true }),
  };
  const point = (C: number, width: number) => ({ C, gamma: width / columns });
  return {
    space,
    // Probabilities settle long before the coefficients do. Every worker keeps a cache, so it holds some 900 rows.
    fixed: { tol: 0.03, cacheSize: clamp(Math.round(rows / 300), 8, 48) },
    portfolio: [point(10, 1), point(2, 0.25), point(10, 4)],
    toOptions: (genes: Genes<typeof space>) => genes,
  };
}
