/** For each cell of the lane that `joinLane` made: the cell that it came from, and the new column's bin. */
const origins = memory.data(256 * 2, 16);

export function originsAt(): usize {
  return origins;
}

const cellOfPair = memory.data(256 * 32 * 2, 16);

/** Gives each pair of a cell and a bin (below 32) that occurs a new cell. Returns their number, or 0 past `limit`. */
export function joinLane(cells: usize, bins: usize, rows: u32, limit: u32, joined: usize): u32 {
  memory.fill(cellOfPair, 255, limit * 32 * 2);
  let count: u32 = 0;
  for (let row: u32 = 0; row < rows; row++) {
    const cell = usize(load<u8>(cells + row));
    const bin = usize(load<u8>(bins + row));
    const pair = cellOfPair + (((cell << 5) + bin) << 1);
    if (load<i16>(pair) < 0) {
      if (count === limit) return 0;
      store<u8>(origins + (count << 1), cell);
      store<u8>(origins + (count << 1), bin, 1);
      store<i16>(pair, count++);
    }
    store<u8>(joined + row, load<u8>(pair));
  }
  return count;
}

/** Lays the lanes of some rows out row after row. `lanes` lists the address of each lane's bytes. */
export function packRows(lanes: usize, laneCount: u32, start: u32, end: u32, packed: usize): void {
  for (let lane: u32 = 0; lane < laneCount; lane++) {
    const from = load<usize>(lanes + (lane << 2));
    for (let row = start, to = packed + start * laneCount + lane; row < end; row++, to += laneCount) {
      store<u8>(to, load<u8>(from + row));
    }
  }
}
