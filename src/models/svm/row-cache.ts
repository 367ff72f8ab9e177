import type { SvmWorkspace } from "./points.js";

/** Writes the kernel row of `index` at `address`. */
export type FillRow = (index: number, address: number) => void;

/**
 * Kernel rows in a fixed amount of memory. A full cache gives up a row that has not been asked for since the hand
 * last passed it (the clock rule), and never the row before, which a step still needs.
 */
export class RowCache {
  readonly bytes: number;
  readonly #fill: FillRow;
  readonly #address: number;
  readonly #rowBytes: number;
  readonly #slotOf: Int32Array;
  readonly #indexIn: Int32Array;
  readonly #isRecent: Uint8Array;
  #hand = 0;
  #latest = -1;

  constructor(workspace: SvmWorkspace, size: number, bytes: number, fill: FillRow) {
    this.bytes = bytes;
    this.#fill = fill;
    this.#rowBytes = 4 * size;
    const slots = Math.max(2, Math.min(size, Math.floor(bytes / this.#rowBytes)));
    this.#address = workspace.reserve(slots * this.#rowBytes);
    this.#slotOf = new Int32Array(size).fill(-1);
    this.#indexIn = new Int32Array(slots).fill(-1);
    this.#isRecent = new Uint8Array(slots);
  }

  /** The address of a row. It stays valid through the next call. */
  row(index: number): number {
    let slot = this.#slotOf[index];
    if (slot < 0) {
      slot = this.#freeSlot();
      this.#slotOf[index] = slot;
      this.#indexIn[slot] = index;
      this.#fill(index, this.#address + slot * this.#rowBytes);
    } else this.#isRecent[slot] = 1;
    this.#latest = slot;
    return this.#address + slot * this.#rowBytes;
  }

  #freeSlot(): number {
    for (;;) {
      const slot = this.#hand;
      this.#hand = (slot + 1) % this.#indexIn.length;
      if (this.#isRecent[slot] || slot === this.#latest) this.#isRecent[slot] = 0;
      else {
        if (this.#indexIn[slot] >= 0) this.#slotOf[this.#indexIn[slot]] = -1;
        return slot;
      }
    }
  }
}
