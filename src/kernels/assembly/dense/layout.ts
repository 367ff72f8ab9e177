// Rows are worked on in tiles. A tile holds one line for each feature or unit, and a line holds that value for up
// to 272 rows. Vectors then run across rows, so no layer wastes lanes however few units it has.
//
// A record is one row as it is stored: its inputs, a 1 for the bias, zeros up to a whole vector, and a last vector
// that starts with its label and its weight. A tile of inputs is records transposed.
//
// A layer's parameters are one padded run for each unit: its weights, its bias, then zeros.

/** 17 cache lines of f32. An odd number, so that the lines of a tile do not compete for the same cache sets. */
export const lineBytes = 272 * 4;

/** The values in a padded run over `inputs` inputs and the bias. */
export function paddedWidth(inputs: i32): i32 {
  return (inputs + 4) & ~3;
}

/** The bytes of a line that are worked on for `rows` rows: the product takes two vectors at a time. */
export function usedBytes(rows: i32): usize {
  return usize((rows + 7) & ~7) * 4;
}

@unmanaged
class Layer {
  inputs: i32;
  units: i32;
  /** Where its parameters start, in bytes. */
  offset: usize;
  /** A tile of its units' values, then a line of ones and lines of zeros, as the next layer's inputs. */
  values: usize;
  /** A tile of the loss's slopes at its units. */
  slopes: usize;
}

/** The layers follow it in memory. */
@unmanaged
class Network {
  layerCount: i32;
  activation: i32;
  /** Room for the operands of a rounded product, or 0 to keep every product in f32. */
  panels: usize;

  layer(index: i32): Layer {
    return changetype<Layer>(changetype<usize>(this) + offsetof<Network>() + index * offsetof<Layer>());
  }

  get output(): Layer {
    return this.layer(this.layerCount - 1);
  }

  /** The line of labels in a tile of inputs. The line of weights follows it. */
  labelsOf(tile: usize): usize {
    return tile + paddedWidth(this.layer(0).inputs) * lineBytes;
  }
}

export function networkAt(address: usize): Network {
  return changetype<Network>(address);
}
