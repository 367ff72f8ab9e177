const slabLength = 8192;

/** Cuts vectors from shared slabs, never the same part twice: a buffer for each would cost more than a cheap fitness. */
export class VectorPool {
  #buffer = new ArrayBuffer(0);
  /** Its length falls to 0 if a fitness moves the buffer to another thread. */
  #slab = new Float64Array(this.#buffer);
  #used = 0;

  take(length: number): Float64Array {
    if (this.#used + length > this.#slab.length) {
      this.#slab = new Float64Array(length * Math.ceil(slabLength / length));
      this.#buffer = this.#slab.buffer;
      this.#used = 0;
    }
    this.#used += length;
    return new Float64Array(this.#buffer, 8 * (this.#used - length), length);
  }
}
