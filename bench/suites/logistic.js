import { logisticRegression } from "darwinfit";
import { compareFits } from "../support/networks.js";

export const cores = 1;

export async function run({ tableNames }) {
  for (const scaled of [true, false]) {
    const title = `Logistic regression, on ${scaled ? "standardised" : "unscaled"} columns`;
    await compareFits(title, logisticRegression(), { job: "logistic" }, { tableNames, scaled });
  }
}
