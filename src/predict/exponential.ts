/** e^x for each whole x from -700 to 700, and then for each 32nd from 0 to 1. The kernel reads the same table. */
export const exponentialTable = new Float64Array(1433);
for (let at = 0; at < 1433; at++) exponentialTable[at] = Math.exp(at <= 1400 ? at - 700 : (at - 1401) / 32);

// A function holds the table so that it is a constant to the engine: see `withRoom`.
function createExponential(table: Float64Array) {
  /** Adding so much rounds to a whole number. */
  const rounder = 1.5 * 2 ** 52;
  return (power: number): number => {
    if (!(Math.abs(power) <= 700)) return Math.exp(power);
    const steps = power * 32 + rounder - rounder;
    const rest = power - steps * (1 / 32);
    const square = rest * rest;
    const series = 1 + rest + square * (1 / 2 + rest * (1 / 6) + square * (1 / 24 + rest * (1 / 120)));
    return table[700 + (steps >> 5)] * table[1401 + (steps & 31)] * series;
  };
}

/** e^power from steps of 1/32 and a short series: right to 13 digits, at a third of the cost of Math.exp. */
export const exponential = /* @__PURE__ */ createExponential(exponentialTable);
