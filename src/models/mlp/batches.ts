import { indices } from "../../core/arrays.js";
import type { Scaling } from "../../predict/scaling.js";
import type { Dataset } from "../dataset.js";
import { tileBytes } from "../dense/layout.js";
import type { Network } from "../dense/network.js";
import { loadRecords } from "../dense/rows.js";
import type { Rounding } from "./rounding.js";

/** Training rows, stored so that they can be taken in any order. */
export interface Batches {
  /** The address of one 32-bit key for each row. Shuffling the keys reorders the rows. */
  readonly order: number;
  /** The work of adding one row to a batch. */
  readonly rowWork: number;
  /** Takes up to a tile of the rows whose keys start at the address `keys`, and returns their weight. */
  gather(keys: number, count: number): number;
  /** Adds the rows just gathered to the network's batch, as `Network.addTile` does. */
  add(keys: number, count: number, kept: number, seed: number): number;
}

export function denseBatches(
  network: Network,
  training: Dataset,
  scaling: Scaling,
  rounding: Rounding,
): Batches {
  const { workspace } = network;
  const [inputs] = network.sizes;
  const records = loadRecords(workspace, training, scaling, rounding.observe);
  const { address, rowWork } = rounding.decide();
  const tile = workspace.reserve(tileBytes(inputs));
  return {
    order: workspace.copy(indices(training.features.rows)),
    rowWork,
    gather: (keys, count) => workspace.kernels.gather(tile, records, inputs, keys, count),
    add: (_keys, count, kept, seed) => network.addTile(tile, count, kept, seed, address),
  };
}
