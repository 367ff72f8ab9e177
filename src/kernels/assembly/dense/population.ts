import { lineBytes, networkAt } from "./layout";
import { correctWeight, logLoss } from "./loss";
import { forward } from "./passes";

/** After `forward`: adds each row's weight to the f64 cell of its own class (the row) and its likeliest one. */
function addConfusion(address: usize, tile: usize, rows: i32, confusion: usize): void {
  const network = networkAt(address);
  const output = network.output;
  const labels = network.labelsOf(tile);
  const classCount = max(2, output.units);
  for (let at: usize = 0; at < usize(rows) * 4; at += 4) {
    let largest = load<f32>(output.values + at);
    let chosen = i32(output.units === 1 && largest > 0);
    for (let unit = 1; unit < output.units; unit++) {
      const score = load<f32>(output.values + unit * lineBytes + at);
      chosen = select(unit, chosen, score > largest);
      largest = select(score, largest, score > largest);
    }
    const cell = confusion + (load<i32>(labels + at) * classCount + chosen) * 8;
    store<f64>(cell, load<f64>(cell) + load<f32>(labels + at, lineBytes));
  }
}

/**
 * Runs `count` sets of parameters, `stride` bytes apart, over one tile, which meanwhile stays in the cache. Each
 * has a tally of `cells` f64 that is added to: its weighted log loss, then the weight of the rows that it gets
 * right if `cells` is 2, or else its confusion matrix.
 */
export function scorePopulation(
  address: usize,
  population: usize,
  stride: usize,
  count: i32,
  tile: usize,
  rows: i32,
  tallies: usize,
  cells: i32,
): void {
  for (let member = 0; member < count; member++) {
    const tally = tallies + member * cells * 8;
    forward(address, population + member * stride, tile, rows, 1, 0);
    store<f64>(tally, load<f64>(tally) + logLoss(address, tile, rows));
    if (cells === 2) store<f64>(tally, load<f64>(tally, 8) + correctWeight(address, tile, rows), 8);
    else addConfusion(address, tile, rows, tally + 8);
  }
}
