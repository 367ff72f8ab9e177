// The three products of a layer. A network with room for panels rounds those that are large enough to gain by it.

import { addLineProducts } from "./gradient";
import { lineBytes, networkAt, paddedWidth, usedBytes } from "./layout";
import { multiply } from "./multiply";
import { packColumns, packLines, panelBytes } from "./panels";
import { multiplyPanels } from "./rounded";

/** Where the right operand's panels go, after the left's; or 0 if the product is not to be rounded. */
function rightPanels(left: usize, rows: i32, depth: i32, columns: i32): usize {
  // Rounding halves the time of each multiplication, and costs that of several for each operand and result.
  const pays = f32(9) / f32(rows) + f32(9) / f32(columns) + f32(7) / f32(depth) < 1;
  return left && pays ? left + ((rows + 7) >> 3) * panelBytes(depth) : 0;
}

/** Sets a layer's values to the weighted sums of a tile of its inputs. */
export function applyLayer(address: usize, index: i32, parameters: usize, inputs: usize, rows: i32): void {
  const layer = networkAt(address).layer(index);
  const weights = parameters + layer.offset;
  const stride = paddedWidth(layer.inputs) * 4;
  const depth = layer.inputs + 1;
  const left = networkAt(address).panels;
  const right = rightPanels(left, layer.units, depth, rows);
  if (right) {
    packLines(left, weights, stride, layer.units, depth);
    packColumns(right, inputs, lineBytes, rows, depth);
    multiplyPanels(layer.values, lineBytes, left, right, layer.units, depth, rows, false);
  } else multiply(layer.values, lineBytes, weights, stride, 4, inputs, lineBytes, layer.units, depth, rows);
}

/** Sets the slopes at the outputs of the layer before this one. */
export function passSlopes(address: usize, index: i32, parameters: usize, rows: i32): void {
  const layer = networkAt(address).layer(index);
  const output = networkAt(address).layer(index - 1).slopes;
  const weights = parameters + layer.offset;
  const stride = paddedWidth(layer.inputs) * 4;
  const left = networkAt(address).panels;
  const right = rightPanels(left, layer.inputs, layer.units, rows);
  if (right) {
    packColumns(left, weights, stride, layer.inputs, layer.units);
    packColumns(right, layer.slopes, lineBytes, rows, layer.units);
    multiplyPanels(output, lineBytes, left, right, layer.inputs, layer.units, rows, false);
  } else
    multiply(output, lineBytes, weights, 4, stride, layer.slopes, lineBytes, layer.inputs, layer.units, rows);
}

/** Adds to a layer's part of `gradient` the products of its slopes and a tile of its inputs. */
export function addGradient(address: usize, index: i32, gradient: usize, inputs: usize, rows: i32): void {
  const layer = networkAt(address).layer(index);
  const output = gradient + layer.offset;
  const width = paddedWidth(layer.inputs);
  const depth = i32(usedBytes(rows) / 4);
  const left = networkAt(address).panels;
  const right = rightPanels(left, layer.units, depth, width);
  if (right) {
    packLines(left, layer.slopes, lineBytes, layer.units, depth);
    packLines(right, inputs, lineBytes, width, depth);
    multiplyPanels(output, width * 4, left, right, layer.units, depth, width, true);
  } else addLineProducts(output, layer.slopes, layer.units, inputs, width, usedBytes(rows));
}
