// A fitness with no gradient: profit on simulated prices. node examples/d-trading.js [seed]
import { mkdir, writeFile } from "node:fs/promises";
import { evolveNetwork, plotLines, randomStream } from "darwinfit";

const seed = Number(process.argv[2] ?? 0);
const [lags, window, tradingCost] = [4, 400, 0.05];

/** Daily returns in percent. With `echo`, part of each comes back three days later: the planted pattern. */
function simulate(echo) {
  const random = randomStream(seed, "returns");
  const returns = [];
  while (returns.length < lags + 2 * window) returns.push(echo * (returns.at(-3) ?? 0) + random.normal());
  return returns;
}

/** The days of one window: what was known each morning, and the return that followed. */
function days(returns, start) {
  const today = returns.slice(start + lags, start + lags + window);
  return { today, known: today.map((_, day) => returns.slice(start + day, start + day + lags)) };
}

/** The running profit, in percent of the stake, of holding these positions. */
function profits(positions, { today }) {
  let total = 0;
  return positions.map((position, day) => {
    total += position * today[day] - tradingCost * Math.abs(position - (positions[day - 1] ?? 0));
    return total;
  });
}

const table = {};
await mkdir("examples/output", { recursive: true });
for (const [name, echo] of Object.entries({ "planted pattern": 0.4, "random walk": 0 })) {
  const returns = simulate(echo);
  const [early, later] = [days(returns, 0), days(returns, window)];
  const network = await evolveNetwork({
    layout: [lags, 4, 3],
    classes: [-1, 0, 1], // short, flat, long
    fitness: (candidate) => profits(candidate.predict(early.known), early).at(-1),
    population: 50,
    generations: 60,
    seed,
  });
  const evolved = profits(network.predict(later.known), later);
  const held = profits(new Array(window).fill(1), later);
  table[name] = {
    "early (selection score)": Math.round(network.fitness),
    later: Math.round(evolved.at(-1)),
    "later, buy and hold": Math.round(held.at(-1)),
  };
  const labels = { title: `The later window: ${name}`, xLabel: "Day", yLabel: "Profit (%)" };
  const plot = await plotLines({ evolved, "buy and hold": held }, labels);
  await writeFile(`examples/output/trading-${name.replace(" ", "-")}.svg`, plot);
}
console.log("Profit in percent of the stake, after costs, on synthetic prices");
console.table(table);
console.log(
  `Luck alone moves a window's profit by about ±${Math.sqrt(window)}. The plots are in examples/output.`,
);
