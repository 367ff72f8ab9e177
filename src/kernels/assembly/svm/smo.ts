// The state of a dual problem is 7 arrays of `size` (a multiple of 16), one after another:
//   f32 gradient, label - sum of coefficient x kernel
//   f32 half of the kernel's diagonal
//   f32 0 where the coefficient can rise, else -Infinity
//   f32 0 where it can fall, else Infinity
//   f64 coefficient (label x alpha)
//   f64 its lower bound
//   f64 its upper bound
// Adding an infinity takes a row out of a search with no branch. Searches keep the best block of 16 in each lane,
// and look inside one block at the end.

const halfDiagonals = 4;
const riseBarriers = 8;
const fallBarriers = 12;
const coefficients = 16;
const lowerBounds = 24;
const upperBounds = 32;

/** Stands in for the curvature between two equal points. */
const smallestCurvature: f32 = 1e-12;
const storedCurvature = memory.data<f32>([smallestCurvature]);

/** Gaps this small beside the gradient are rounding, and no step can close them. */
const resolution: f32 = 1e-6;

function largestLane(values: v128): v128 {
  const halves = f32x4.pmax(values, v128.shuffle<f32>(values, values, 2, 3, 0, 1));
  return f32x4.pmax(halves, v128.shuffle<f32>(halves, halves, 1, 0, 3, 2));
}

function largestOf(first: v128, second: v128, third: v128, fourth: v128): v128 {
  return f32x4.pmax(f32x4.pmax(first, second), f32x4.pmax(third, fourth));
}

/** The first of `blocks` in a lane that holds the largest of `values`. */
function winningBlock(values: v128, blocks: v128): usize {
  const all = v128.or(blocks, f32x4.ne(values, inline.always(largestLane(values))));
  const halves = i32x4.min_u(all, v128.shuffle<i32>(all, all, 2, 3, 0, 1));
  return min<u32>(i32x4.extract_lane(halves, 0), i32x4.extract_lane(halves, 1));
}

function positionOfLargest(first: v128, second: v128, third: v128, fourth: v128): i32 {
  const largest = inline.always(largestLane(inline.always(largestOf(first, second, third, fourth))));
  const low = i16x8.narrow_i32x4_s(f32x4.eq(first, largest), f32x4.eq(second, largest));
  const high = i16x8.narrow_i32x4_s(f32x4.eq(third, largest), f32x4.eq(fourth, largest));
  return ctz(i8x16.bitmask(i8x16.narrow_i16x8_s(low, high))) & 15;
}

function assign(state: usize, size: i32, index: i32, coefficient: f64): void {
  const wide = state + index * 8;
  const narrow = state + index * 4;
  store<f64>(wide + coefficients * size, coefficient);
  const canRise = coefficient < load<f64>(wide + upperBounds * size);
  const canFall = coefficient > load<f64>(wide + lowerBounds * size);
  store<f32>(narrow + riseBarriers * size, canRise ? 0 : -Infinity);
  store<f32>(narrow + fallBarriers * size, canFall ? 0 : Infinity);
}

/** Derives the barriers from the coefficients and their bounds. */
export function setBounds(state: usize, size: i32): void {
  for (let index = 0; index < size; index++) {
    inline.always(assign(state, size, index, load<f64>(state + coefficients * size + index * 8)));
  }
}

/** Applies gradient -= length x (rising - falling), and returns the row that most wants to rise. */
export function mostViolating(state: usize, size: i32, rising: usize, falling: usize, length: f32): i32 {
  const lengths = f32x4.splat(length);
  const barriers = state + riseBarriers * size;
  let best = f32x4.splat(-Infinity);
  let blocks = i32x4.splat(0);
  for (let at: usize = 0, end: usize = size * 4; at < end; at += 64) {
    const to = state + at;
    const up = rising + at;
    const down = falling + at;
    const barrier = barriers + at;
    const first = inline.always(moved(v128.load(to), v128.load(up), v128.load(down), lengths));
    const second = inline.always(moved(v128.load(to, 16), v128.load(up, 16), v128.load(down, 16), lengths));
    const third = inline.always(moved(v128.load(to, 32), v128.load(up, 32), v128.load(down, 32), lengths));
    const fourth = inline.always(moved(v128.load(to, 48), v128.load(up, 48), v128.load(down, 48), lengths));
    v128.store(to, first);
    v128.store(to, second, 16);
    v128.store(to, third, 32);
    v128.store(to, fourth, 48);
    const largest = inline.always(
      largestOf(
        f32x4.add(first, v128.load(barrier)),
        f32x4.add(second, v128.load(barrier, 16)),
        f32x4.add(third, v128.load(barrier, 32)),
        f32x4.add(fourth, v128.load(barrier, 48)),
      ),
    );
    blocks = i32x4.max_s(blocks, v128.and(i32x4.splat(i32(at)), f32x4.gt(largest, best)));
    best = f32x4.pmax(best, largest);
  }
  const block = inline.always(winningBlock(best, blocks));
  const gradient = state + block;
  const barrier = barriers + block;
  return (
    i32(block >> 2) +
    positionOfLargest(
      f32x4.add(v128.load(gradient), v128.load(barrier)),
      f32x4.add(v128.load(gradient, 16), v128.load(barrier, 16)),
      f32x4.add(v128.load(gradient, 32), v128.load(barrier, 32)),
      f32x4.add(v128.load(gradient, 48), v128.load(barrier, 48)),
    )
  );
}

function moved(gradient: v128, rising: v128, falling: v128, lengths: v128): v128 {
  return f32x4.sub(gradient, f32x4.mul(lengths, f32x4.sub(rising, falling)));
}

/** How far each gradient lies below `top`, or 0 where it does not or cannot fall. */
function gapTo(top: v128, gradient: v128, barrier: v128): v128 {
  return f32x4.pmax(f32x4.sub(top, f32x4.add(gradient, barrier)), f32x4.splat(0));
}

/** In proportion to what an unbounded step would gain. */
function gainOf(gap: v128, own: v128, halfDiagonal: v128, kernel: v128, floor: v128): v128 {
  const curvature = f32x4.pmax(f32x4.sub(f32x4.add(own, halfDiagonal), kernel), floor);
  return f32x4.div(f32x4.mul(gap, gap), curvature);
}

/**
 * The row whose fall, with the rise of `index`, gains most to second order (Fan, Chen and Lin, 2005), or -1 if no
 * gap reaches `tolerance`. `row` is the kernel row of `index`; `gains` is scratch of the same length.
 */
export function choosePartner(
  state: usize,
  size: i32,
  index: i32,
  row: usize,
  gains: usize,
  tolerance: f32,
): i32 {
  const chosen = state + index * 4;
  const highest = load<f32>(chosen) + load<f32>(chosen + riseBarriers * size);
  if (!(abs(highest) < Infinity)) return -1;
  const top = f32x4.splat(highest);
  const own = v128.load32_splat(chosen + halfDiagonals * size);
  const floor = v128.load32_splat(storedCurvature);
  const barriers = state + fallBarriers * size;
  const diagonals = state + halfDiagonals * size;
  let widest = f32x4.splat(0);
  let best = widest;
  let blocks = i32x4.splat(0);
  for (let at: usize = 0, end: usize = size * 4; at < end; at += 64) {
    const gradient = state + at;
    const barrier = barriers + at;
    const diagonal = diagonals + at;
    const kernel = row + at;
    let first = inline.always(gapTo(top, v128.load(gradient), v128.load(barrier)));
    let second = inline.always(gapTo(top, v128.load(gradient, 16), v128.load(barrier, 16)));
    let third = inline.always(gapTo(top, v128.load(gradient, 32), v128.load(barrier, 32)));
    let fourth = inline.always(gapTo(top, v128.load(gradient, 48), v128.load(barrier, 48)));
    widest = f32x4.pmax(widest, inline.always(largestOf(first, second, third, fourth)));
    first = inline.always(gainOf(first, own, v128.load(diagonal), v128.load(kernel), floor));
    second = inline.always(gainOf(second, own, v128.load(diagonal, 16), v128.load(kernel, 16), floor));
    third = inline.always(gainOf(third, own, v128.load(diagonal, 32), v128.load(kernel, 32), floor));
    fourth = inline.always(gainOf(fourth, own, v128.load(diagonal, 48), v128.load(kernel, 48), floor));
    v128.store(gains + at, first);
    v128.store(gains + at, second, 16);
    v128.store(gains + at, third, 32);
    v128.store(gains + at, fourth, 48);
    const largest = inline.always(largestOf(first, second, third, fourth));
    blocks = i32x4.max_s(blocks, v128.and(i32x4.splat(i32(at)), f32x4.gt(largest, best)));
    best = f32x4.pmax(best, largest);
  }
  const gap = f32x4.extract_lane(inline.always(largestLane(widest)), 0);
  if (!(gap >= max(tolerance, resolution * (1 + abs(highest))))) return -1;
  const block = inline.always(winningBlock(best, blocks));
  const at = gains + block;
  return (
    i32(block >> 2) +
    positionOfLargest(v128.load(at), v128.load(at, 16), v128.load(at, 32), v128.load(at, 48))
  );
}

/** Moves one coefficient up and another down by the best amount, and returns the next row to rise. */
export function step(
  state: usize,
  size: i32,
  rising: i32,
  falling: i32,
  risingRow: usize,
  fallingRow: usize,
): i32 {
  const diagonals = state + halfDiagonals * size;
  const halves = load<f32>(diagonals + rising * 4) + load<f32>(diagonals + falling * 4);
  const curvature = max(halves - load<f32>(risingRow + falling * 4), smallestCurvature);
  const gap = load<f32>(state + rising * 4) - load<f32>(state + falling * 4);
  const up = load<f64>(state + coefficients * size + rising * 8);
  const down = load<f64>(state + coefficients * size + falling * 8);
  const ceiling = load<f64>(state + upperBounds * size + rising * 8);
  const floor = load<f64>(state + lowerBounds * size + falling * 8);
  const length = min(f64(gap) / (2 * f64(curvature)), min(ceiling - up, down - floor));
  inline.always(assign(state, size, rising, length < ceiling - up ? up + length : ceiling));
  inline.always(assign(state, size, falling, length < down - floor ? down - length : floor));
  return mostViolating(state, size, risingRow, fallingRow, f32(length));
}
