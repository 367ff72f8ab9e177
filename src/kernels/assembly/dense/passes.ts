import { held } from "../shared/held";
import { activate, differentiate, dropOut, relu, reluSlopes } from "./activations";
import { lineBytes, networkAt, usedBytes } from "./layout";
import { addGradient, applyLayer, passSlopes } from "./products";

/** The rest of `forward`, once the first layer holds its weighted sums. */
export function forwardFromFirst(address: usize, parameters: usize, rows: i32, kept: f32, seed: u32): void {
  const network = networkAt(address);
  const bytes = usedBytes(rows);
  for (let index = 1; index < network.layerCount; index++) {
    const hidden = network.layer(index - 1);
    for (let unit = 0; unit < hidden.units; unit++)
      activate(network.activation, hidden.values + unit * lineBytes, bytes);
    if (kept < 1) dropOut(hidden.values, hidden.units, bytes, kept, seed + index);
    applyLayer(address, index, parameters, hidden.values, rows);
  }
}

/** Leaves every layer's values for a tile. Each hidden value is kept with probability `kept`. */
export function forward(
  address: usize,
  parameters: usize,
  tile: usize,
  rows: i32,
  kept: f32,
  seed: u32,
): void {
  applyLayer(address, 0, parameters, tile, rows);
  forwardFromFirst(address, parameters, rows, kept, seed);
}

/** All of `backward` but the first layer's gradient. It leaves that layer's slopes. */
export function backwardToFirst(
  address: usize,
  parameters: usize,
  gradient: usize,
  rows: i32,
  kept: f32,
  seed: u32,
): void {
  const network = networkAt(address);
  const bytes = usedBytes(rows);
  for (let index = network.layerCount - 1; index > 0; index--) {
    const layer = network.layer(index);
    const hidden = network.layer(index - 1);
    addGradient(address, index, gradient, hidden.values, rows);
    if (layer.units === 1 && network.activation === relu) {
      // A dropped value is 0, so it has no slope either.
      for (let unit = 0; unit < hidden.units; unit++) {
        const weight = held(f32x4.splat(load<f32>(parameters + layer.offset + unit * 4) / kept));
        const line = unit * lineBytes;
        reluSlopes(hidden.slopes + line, hidden.values + line, layer.slopes, weight, bytes);
      }
      continue;
    }
    passSlopes(address, index, parameters, rows);
    if (kept < 1) dropOut(hidden.slopes, hidden.units, bytes, kept, seed + index);
    for (let at = 0; at < hidden.units * lineBytes; at += lineBytes) {
      differentiate(network.activation, hidden.slopes + at, hidden.values + at, bytes, kept);
    }
  }
}

/** After `forward` (with the same `kept` and `seed`) and `logLoss`: adds the tile's gradient to `gradient`. */
export function backward(
  address: usize,
  parameters: usize,
  gradient: usize,
  tile: usize,
  rows: i32,
  kept: f32,
  seed: u32,
): void {
  backwardToFirst(address, parameters, gradient, rows, kept, seed);
  addGradient(address, 0, gradient, tile, rows);
}
