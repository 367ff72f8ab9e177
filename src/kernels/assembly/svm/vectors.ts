// Arrays of f32 whose `count` is a multiple of 16.

/** totals += factor x row */
export function addRow(totals: usize, row: usize, factor: f32, count: i32): void {
  const factors = f32x4.splat(factor);
  for (let at: usize = 0, end: usize = count * 4; at < end; at += 32) {
    const from = row + at;
    const to = totals + at;
    v128.store(to, f32x4.add(v128.load(to), f32x4.mul(v128.load(from), factors)));
    v128.store(to, f32x4.add(v128.load(to, 16), f32x4.mul(v128.load(from, 16), factors)), 16);
  }
}

/** row[i] = source[positions[i]] */
export function gatherRow(source: usize, positions: usize, count: i32, row: usize): void {
  for (let at: usize = 0, end: usize = count * 4; at < end; at += 16) {
    const from = positions + at;
    const to = row + at;
    store<u32>(to, load<u32>(source + (load<u32>(from) << 2)));
    store<u32>(to, load<u32>(source + (load<u32>(from, 4) << 2)), 4);
    store<u32>(to, load<u32>(source + (load<u32>(from, 8) << 2)), 8);
    store<u32>(to, load<u32>(source + (load<u32>(from, 12) << 2)), 12);
  }
}
