import { cutIntoLayers, parameterCount } from "../../neuro/network.js";
import type { Genome } from "../../space/genome.js";
import { passWork } from "../dense/layout.js";
import type { Network } from "../dense/network.js";
import type { Tiles } from "../dense/rows.js";
import type { Spend } from "../family.js";

/** The work of scoring one network on one row. */
export const scoringWork = (sizes: readonly number[]) => 0.4 * passWork(sizes);

/** Where each number of a genome lies in the network's padded parameters, found by writing its own position. */
function parameterPlaces(network: Network): Int32Array {
  const places = new Int32Array(parameterCount(network.sizes));
  network.writeLayers(
    cutIntoLayers(
      places.map((_, at) => at + 1),
      network.sizes,
    ),
  );
  const written = network.workspace.view(Float32Array, network.parameters, network.bytes / 4);
  for (const [place, mark] of written.entries()) if (mark > 0) places[mark - 1] = place;
  return places;
}

/** Room in the network's workspace to score a whole generation with one call for each tile of rows. */
export class Population {
  readonly #network: Network;
  readonly #cells: number;
  readonly #places: Int32Array;
  readonly #parameters: number;
  readonly #tallies: number;

  /** It overwrites the network's parameters. */
  constructor(network: Network, size: number, cells: number) {
    this.#network = network;
    this.#cells = cells;
    this.#places = parameterPlaces(network);
    this.#parameters = network.workspace.allocate(size * network.bytes);
    this.#tallies = network.workspace.reserve(size * cells * 8);
  }

  /** Each genome's tally, one after another; valid until the next call. */
  score(genomes: readonly Genome[], { tiles }: Tiles, spend: Spend): Float64Array {
    const { workspace, address, bytes, sizes } = this.#network;
    const { length } = genomes;
    const parameters = workspace.view(Float32Array, this.#parameters, (length * bytes) / 4);
    for (let member = 0; member < length; member++)
      this.#write(genomes[member], parameters, (member * bytes) / 4);
    const tallies = workspace.view(Float64Array, this.#tallies, length * this.#cells).fill(0);
    const { scorePopulation } = workspace.kernels;
    const rowWork = length * scoringWork(sizes);
    for (const tile of tiles) {
      scorePopulation(
        address,
        this.#parameters,
        bytes,
        length,
        tile.address,
        tile.rows,
        this.#tallies,
        this.#cells,
      );
      spend(tile.rows * rowWork);
    }
    return tallies;
  }

  #write(genome: Genome, parameters: Float32Array, start: number): void {
    const places = this.#places;
    for (let at = 0; at < places.length; at++) parameters[start + places[at]] = genome[at];
  }
}
