import { withRoom } from "../with-room.js";
import { missingGoesLeft, type Nodes } from "./nodes.js";

/** Some rows' features: that of a row and a column is `data[row * rowStep + column * columnStep]`. */
export interface StridedRows {
  readonly data: Float64Array;
  readonly rows: number;
  readonly rowStep: number;
  readonly columnStep: number;
}

export const mostRowsToPartition = 8192;

function createPartitioner(room: number) {
  const scratch = {
    /** The rows, which end up sorted by leaf. */
    order: new Int32Array(room),
    references: new Int32Array(room),
    /** A stack of nodes, each with where its rows end in `order`. None is empty, which bounds the height. */
    pending: new Int32Array(2 * room),
  };

  /** Moves the rows that go to `side` to the front, and returns where they end. */
  function divide(
    { data, rowStep }: StridedRows,
    column: number,
    threshold: number,
    side: number,
    start: number,
    end: number,
  ): number {
    const { order } = scratch;
    let middle = start;
    for (let at = start; at < end; at++) {
      const row = order[at];
      const value = data[(column + Math.imul(row, rowStep)) | 0];
      order[at] = order[middle];
      order[middle] = row;
      middle = side ? (middle + +(value > threshold)) | 0 : (middle + +(value <= threshold)) | 0;
    }
    return middle;
  }

  return (nodes: Nodes, root: number, strided: StridedRows): Int32Array => {
    const { order, references, pending } = scratch;
    const { features, thresholds, children, flags } = nodes;
    const { rows, columnStep } = strided;
    for (let row = 0; row < rows; row++) order[row] = row;
    pending[0] = root;
    pending[1] = rows;
    for (let top = 0, start = 0; top >= 0; top -= 2) {
      let node = pending[top];
      let end = pending[top + 1];
      while (node >= 0) {
        // A missing value fails either comparison, so the side that takes none goes to the front.
        const frontSide = flags[node] & missingGoesLeft;
        const middle = divide(strided, features[node] * columnStep, thresholds[node], frontSide, start, end);
        if (middle > start && middle < end) {
          pending[top++] = children[2 * node + 1 - frontSide];
          pending[top++] = end;
          end = middle;
        }
        node = children[2 * node + (middle > start ? frontSide : 1 - frontSide)];
      }
      for (; start < end; start++) references[order[start]] = node;
    }
    return references;
  };
}

/**
 * Gives the function that finds each row's leaf in a tree with no category splits. It divides a node's rows in one
 * loop, which neither branches on a value nor waits for a node to load.
 */
export const partitionerFor = /* @__PURE__ */ withRoom(mostRowsToPartition, createPartitioner);
