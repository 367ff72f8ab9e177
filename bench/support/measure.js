export function median(values) {
  const sorted = values.toSorted((first, second) => first - second);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;
export const geometricMean = (values) => Math.exp(mean(values.map(Math.log)));

/** The median seconds of `work`, repeated while the budget lasts, and its last result. The peers do the same. */
export async function measure(work, budget = 0.5) {
  const times = [];
  let result;
  for (let spent = 0; times.length === 0 || (spent < budget && times.length < 200); spent += times.at(-1)) {
    const start = performance.now();
    result = await work();
    times.push((performance.now() - start) / 1000);
  }
  return { seconds: median(times), result };
}
