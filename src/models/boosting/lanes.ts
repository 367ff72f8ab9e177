import { indices } from "../../core/arrays.js";
import type { BoostingWorkspace } from "./layout.js";

interface Binned {
  readonly bins: number;
  /** The bins that training rows can have. */
  readonly binCount: number;
}

/**
 * One byte of a packed row. Columns of few bins share a lane, in which each combination that occurs is a cell:
 * one addition then counts a row for them all, be they one-hot, sparse or just coarse.
 */
export interface Lane<Column> {
  readonly cells: number;
  readonly members: readonly { readonly column: Column; readonly binOfCell: ArrayLike<number> }[];
}

const mostSharedBins = 32;

function alone<Column extends Binned>(column: Column): Lane<Column> {
  return { cells: column.bins, members: [{ column, binOfCell: indices(column.binCount) }] };
}

/** Packs the columns into as few lanes as pay: every cell costs a little at each split, and saves on every row. */
export function shareLanes<Column extends Binned>(
  workspace: BoostingWorkspace,
  columns: readonly Column[],
  rows: number,
): Lane<Column>[] {
  const { kernels } = workspace;
  const limit = Math.min(256, Math.max(16, rows >> 6));
  const isCoarse = ({ binCount }: Column) => binCount <= Math.min(mostSharedBins, limit / 2);
  const joined = workspace.reserve(rows);
  const lanes: Lane<Column>[] = [];
  for (const column of columns.filter(isCoarse)) {
    const lane = lanes.at(-1);
    const count = lane ? kernels.joinLane(lane.cells, column.bins, rows, limit, joined) : 0;
    if (!lane || count === 0) {
      lanes.push(alone(column));
      continue;
    }
    const cells = lane.members.length > 1 ? lane.cells : workspace.reserve(rows);
    workspace.view(Uint8Array, cells, rows).set(workspace.view(Uint8Array, joined, rows));
    const origins = workspace.view(Uint8Array, kernels.originsAt(), 2 * count);
    const byCell = (binOf: (cell: number) => number) => indices(count).map(binOf);
    const members = lane.members.map((member) => ({
      column: member.column,
      binOfCell: byCell((cell) => member.binOfCell[origins[2 * cell]]),
    }));
    members.push({ column, binOfCell: byCell((cell) => origins[2 * cell + 1]) });
    lanes[lanes.length - 1] = { cells, members };
  }
  return [...lanes, ...columns.filter((column) => !isCoarse(column)).map(alone)];
}

/** The bin with the most cells, then each other bin with its count and list of cells, then the first again. */
export function cellLists(binOfCell: ArrayLike<number>, binCount: number): Uint8Array {
  const lists = Array.from({ length: binCount }, (): number[] => []);
  for (let cell = 0; cell < binOfCell.length; cell++) lists[binOfCell[cell]].push(cell);
  const commonest = lists.indexOf(
    lists.reduce((longest, list) => (list.length > longest.length ? list : longest)),
  );
  const others = lists.flatMap((list, bin) => (bin === commonest ? [] : [bin, list.length, ...list]));
  return Uint8Array.of(commonest, ...others, commonest);
}

/** Writes the lanes row after row, and returns their address. */
export function packRows(
  workspace: BoostingWorkspace,
  lanes: readonly Lane<unknown>[],
  rows: number,
): number {
  // The kernels read up to a cache line past a row.
  const packed = workspace.reserve(rows * lanes.length + 64);
  const addresses = workspace.copy(Uint32Array.from(lanes, (lane) => lane.cells));
  for (let start = 0; start < rows; start += 512) {
    workspace.kernels.packRows(addresses, lanes.length, start, Math.min(rows, start + 512), packed);
  }
  return packed;
}
