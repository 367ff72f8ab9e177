import { paddedWidth, passWork } from "../dense/layout.js";
import type { Network } from "../dense/network.js";

/** Rounding leaves the smallest input about three bits beside one this many times its size. */
const widestRatio = 4096;

/**
 * Decides whether training rounds the operands of its large products to 16 bits, which halves their time. A sum is
 * then off by about a ten-thousandth, which matters little beside the noise of a batch that is a sample of the rows.
 * Whole-table batches have no such noise, and a wild value or an unscaled column would drown the other inputs, so
 * those fits stay in f32.
 */
export class Rounding {
  readonly #network: Network;
  /** The largest size of each input so far, the bias's 1 included. */
  readonly #extents: number;
  /** Whether the batches allow it. The inputs may yet rule it out. */
  readonly isWanted: boolean;

  constructor(network: Network, batchSize: number, rows: number) {
    this.#network = network;
    this.#extents = network.workspace.allocate(paddedWidth(network.sizes[0]) * 4);
    this.isWanted = batchSize < rows;
  }

  /** Takes note of some training records. */
  readonly observe = (records: number, count: number): void => {
    const { workspace, sizes } = this.#network;
    workspace.kernels.addExtents(this.#extents, records, sizes[0], count);
  };

  /** Once all records are observed: the description of the network to train with, and the work of a row. */
  decide(): { address: number; rowWork: number } {
    const network = this.#network;
    const { workspace, sizes } = network;
    const extents = workspace
      .view(Float32Array, this.#extents, sizes[0] + 1)
      .filter((extent) => extent > 0)
      .sort();
    if (!this.isWanted || extents[extents.length - 1] > widestRatio * extents[0]) return network;
    return { address: network.describeRounded(), rowWork: passWork(sizes, true) };
  }
}
