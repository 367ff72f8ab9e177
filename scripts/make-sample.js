// Writes the bundled table. It is synthetic: every customer is drawn from the rules below.
import { writeFileSync } from "node:fs";
import { randomStream } from "darwinfit";

const random = randomStream(0, "sample table");
const pick = (values) => values[random.below(values.length)];
const sometimes = (chance) => random.uniform() < chance;

function customer(index) {
  const contract = pick(["monthly", "monthly", "one year", "two years"]);
  const plan = pick(["basic", "standard", "premium"]);
  const months = 1 + Math.floor(72 * random.uniform() ** (contract === "monthly" ? 2 : 0.8));
  const listPrice = { basic: 25, standard: 55, premium: 90 }[plan];
  const charge = listPrice * Math.exp(0.2 * random.normal());
  const calls = Math.floor(-1.6 * Math.log(1 - random.uniform()));
  const hours = Math.exp(3 + 0.7 * random.normal());
  const autopay = sometimes(0.45);
  const logOdds =
    { monthly: 0.2, "one year": -1, "two years": -2 }[contract] -
    0.7 * Math.log(months / 6) +
    3 * Math.log(charge / listPrice) +
    (calls >= 3 ? (plan === "premium" ? 2.6 : 1.2) : 0) +
    (hours < 10 ? 1.4 : 0) -
    (autopay ? 1.2 : 0.5);
  return {
    customer_id: `C-${10001 + index}`,
    last_invoice: new Date(Date.UTC(2025, 0, 1 + random.below(365))).toISOString().slice(0, 10),
    region: pick(["north", "south", "east", "west"]),
    plan,
    contract,
    months,
    monthly_charge: charge.toFixed(2),
    support_calls: calls,
    hours_used: sometimes(0.06) ? "" : hours.toFixed(1),
    autopay,
    churned: sometimes(1 / (1 + Math.exp(-logOdds))) ? "yes" : "no",
  };
}

const customers = Array.from({ length: 2000 }, (_, index) => customer(index));
const lines = [Object.keys(customers[0]), ...customers.map(Object.values)].map(
  (cells) => `${cells.join(",")}\n`,
);
writeFileSync(new URL("../examples/data/synthetic-churn.csv", import.meta.url), lines.join(""));
