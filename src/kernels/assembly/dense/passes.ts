import { multiply } from "../shared/product";
import { activate, differentiate, dropOut } from "./activations";
import { addLineProducts } from "./gradient";
import { lineBytes, networkAt, paddedWidth, usedBytes } from "./layout";

/** Leaves every layer's values for a tile. Each hidden value is kept with probability `kept`. */
export function forward(
  address: usize,
  parameters: usize,
  tile: usize,
  rows: i32,
  kept: f32,
  seed: u32,
): void {
  const network = networkAt(address);
  const bytes = usedBytes(rows);
  for (let index = 0; index < network.layerCount; index++) {
    const layer = network.layer(index);
    const inputs = index === 0 ? tile : network.layer(index - 1).values;
    const weights = parameters + layer.offset;
    const stride = paddedWidth(layer.inputs) * 4;
    multiply<f32>(
      layer.values,
      lineBytes,
      weights,
      stride,
      4,
      inputs,
      lineBytes,
      layer.units,
      layer.inputs + 1,
      rows,
    );
    if (index === network.layerCount - 1) return;
    for (let unit = 0; unit < layer.units; unit++)
      activate(network.activation, layer.values + unit * lineBytes, bytes);
    if (kept < 1) dropOut(layer.values, layer.units, bytes, kept, seed + index);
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
  const network = networkAt(address);
  const bytes = usedBytes(rows);
  for (let index = network.layerCount - 1; index >= 0; index--) {
    const layer = network.layer(index);
    const width = paddedWidth(layer.inputs);
    const inputs = index === 0 ? tile : network.layer(index - 1).values;
    addLineProducts(gradient + layer.offset, layer.slopes, layer.units, inputs, width, bytes);
    if (index === 0) return;
    const slopes = network.layer(index - 1).slopes;
    multiply<f32>(
      slopes,
      lineBytes,
      parameters + layer.offset,
      4,
      width * 4,
      layer.slopes,
      lineBytes,
      layer.inputs,
      layer.units,
      rows,
    );
    if (kept < 1) dropOut(slopes, layer.inputs, bytes, kept, seed + index - 1);
    for (let unit = 0; unit < layer.inputs; unit++) {
      differentiate(network.activation, slopes + unit * lineBytes, inputs + unit * lineBytes, bytes, kept);
    }
  }
}
