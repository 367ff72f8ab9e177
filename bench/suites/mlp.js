import { mlp } from "darwinfit";
import { compareFits } from "../support/networks.js";

export const cores = 1;

const epochs = 10;

export async function run({ tableNames }) {
  for (const sizes of [[16, 8], [100], [64, 64], [256, 256]]) {
    const learner = mlp({ hiddenLayerSizes: sizes, maxIter: epochs, nIterNoChange: epochs });
    const title = `MLP (${sizes.join(", ")}): a whole fit of ${epochs} epochs`;
    await compareFits(title, learner, { job: "mlp", sizes, epochs }, { tableNames, scaled: true });
  }
}
