import { CellStore, grown } from "../../table/cells.js";
import { plainDecimalMark } from "../../table/quantities.js";
import { plainNumber } from "./plain-number.js";
import { cellText } from "./scanner.js";

/** Past this many different values, a column of numbers stops keeping their text. Classes keep their spelling. */
const firstReview = 256;

/** Collects a column from stretches of text. It makes one string for each different value, and none for a number. */
export class TextCells extends CellStore {
  /** An open-addressed table of codes, each beside its hash. */
  #slots = new Int32Array(32);
  /** The characters of all values, and where each one's start. */
  #characters = new Uint16Array(64);
  readonly #starts = [0, 0];
  #nextReview: number;
  #decimalMark = 0;

  constructor(keepsText: boolean) {
    super();
    this.#nextReview = keepsText ? Infinity : firstReview;
  }

  /** Adds `count` cells, whose bounds in `text` stand `stride` apart from `bounds[offset]` on. */
  addAll(text: string, bounds: Int32Array, offset: number, stride: number, count: number): void {
    if (this.values.length >= this.#nextReview) this.#review();
    this.reserve(count);
    const { codes, numbers, rows } = this;
    const mark = this.#decimalMark;
    for (let row = rows, at = offset; row < rows + count; row++, at += stride) {
      const start = bounds[at];
      const end = bounds[at + 1];
      if (numbers) {
        numbers[row] = start < 0 ? Number.NaN : plainNumber(text, start, end, mark);
        if (!Number.isNaN(numbers[row])) continue;
      }
      if (start >= 0) codes[row] = this.#codeOf(text, start, end);
      else {
        const unescaped = cellText(text, start, end);
        codes[row] = this.#codeOf(unescaped, 0, unescaped.length);
      }
    }
    this.rows += count;
  }

  /** Until the values show which decimal mark they use, only whole numbers are plain. */
  #review(): void {
    const mark = plainDecimalMark(this.values.slice(-firstReview), this.numbers !== undefined);
    if (mark !== undefined) this.startNumbers();
    this.#decimalMark = mark ? mark.charCodeAt(0) : -1;
    this.#nextReview = mark ? Infinity : 2 * this.values.length;
  }

  #codeOf(text: string, start: number, end: number): number {
    if (start === end) return 0;
    let hash = 0;
    for (let at = start; at < end; at++) hash = ((hash << 5) + hash + (hash << 11)) ^ text.charCodeAt(at);
    hash = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1);
    const slots = this.#slots;
    const mask = slots.length - 2;
    for (let slot = (hash >>> 6) & mask; ; slot = (slot + 2) & mask) {
      const code = slots[slot];
      if (code === 0) return this.#insert(text, start, end, hash, slot);
      if (slots[slot + 1] === hash && this.#equals(code, text, start, end)) return code;
    }
  }

  #equals(code: number, text: string, start: number, end: number): boolean {
    const characters = this.#characters;
    const shift = this.#starts[code] - start;
    if (this.#starts[code + 1] - shift !== end) return false;
    for (let at = start; at < end; at++) if (characters[at + shift] !== text.charCodeAt(at)) return false;
    return true;
  }

  #insert(text: string, start: number, end: number, hash: number, slot: number): number {
    const code = this.values.length;
    const shift = this.#starts[code] - start;
    if (end + shift > this.#characters.length) this.#characters = grown(this.#characters, end + shift);
    for (let at = start; at < end; at++) this.#characters[at + shift] = text.charCodeAt(at);
    this.#starts.push(end + shift);
    // A long slice would keep the whole chunk of text alive; adding to it first forces a copy.
    this.values.push(end - start < 13 ? text.slice(start, end) : ` ${text.slice(start, end)}`.slice(1));
    this.#slots[slot] = code;
    this.#slots[slot + 1] = hash;
    if (4 * code > this.#slots.length) this.#slots = rehashed(this.#slots);
    return code;
  }
}

function rehashed(old: Int32Array): Int32Array<ArrayBuffer> {
  const slots = new Int32Array(4 * old.length);
  const mask = slots.length - 2;
  for (let from = 0; from < old.length; from += 2) {
    if (old[from] === 0) continue;
    let slot = (old[from + 1] >>> 6) & mask;
    while (slots[slot] !== 0) slot = (slot + 2) & mask;
    slots[slot] = old[from];
    slots[slot + 1] = old[from + 1];
  }
  return slots;
}
