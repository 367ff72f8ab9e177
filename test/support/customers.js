import { randomStream } from "darwinfit";

/** Synthetic row objects whose `churn` follows from `tenure`, `plan` and `charge`; `noise` is only noise. */
export function customers(count = 400, seed = 0) {
  const random = randomStream(seed, "customers");
  return Array.from({ length: count }, () => {
    const tenure = random.below(60);
    const plan = ["basic", "plus", "gold"][random.below(3)];
    const charge = Math.round(500 + 150 * random.normal()) / 10;
    const logOdds = 0.5 - 0.09 * tenure + (plan === "basic" ? 2 : 0) + 0.06 * (charge - 50);
    const churn = random.uniform() < 1 / (1 + Math.exp(-logOdds)) ? "Yes" : "No";
    return { tenure, plan, charge, noise: Math.round(1000 * random.normal()) / 1000, churn };
  });
}

export function toCsv(rows) {
  return `${[Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join(",")).join("\n")}\n`;
}
