import { CellStore } from "../../table/cells.js";
import { plainDecimalMark } from "../../table/quantities.js";

import { plainNumber } from "./plain-number.js";

/** Past this many different values, a column of numbers stops keeping their text. Classes keep their spelling. */
const firstReview = 128;

/** Collects a column of a text file. It keeps one string for each different value, and none for a plain number. */
export class TextCells extends CellStore {
  readonly #codes = new Map<string, number>();
  /** The last code seen for a text's length and ends. It is mostly right, and much quicker to check than to hash. */
  readonly #guesses = new Int32Array(256);
  #nextReview: number;
  #decimalMark = 0;

  constructor(keepsText: boolean) {
    super();
    this.#nextReview = keepsText ? Infinity : firstReview;
  }

  /** Adds one cell of each record. */
  addAll(records: readonly (readonly string[])[], column: number): void {
    if (this.values.length >= this.#nextReview) this.#review();
    this.reserve(records.length);
    const { codes, numbers, rows } = this;
    const mark = this.#decimalMark;
    for (let index = 0; index < records.length; index++) {
      const text = records[index][column];
      const number = numbers ? plainNumber(text, mark) : Number.NaN;
      if (numbers) numbers[rows + index] = number;
      if (Number.isNaN(number)) codes[rows + index] = this.#codeOf(text);
    }
    this.rows += records.length;
  }

  #codeOf(text: string): number {
    const { length } = text;
    if (length === 0) return 0;
    const key = (131 * length + 17 * text.charCodeAt(0) + text.charCodeAt(length - 1)) & 255;
    const guess = this.#guesses[key];
    if (this.values[guess] === text) return guess;
    this.#guesses[key] = this.#codes.get(text) ?? this.#addValue(text);
    return this.#guesses[key];
  }

  #addValue(text: string): number {
    // A long slice would keep its whole chunk of text alive; joining its parts makes a copy.
    const copy = text.length < 13 ? text : [text[0], text.slice(1)].join("");
    this.#codes.set(copy, this.values.length);
    return this.values.push(copy) - 1;
  }

  /** Until the values show which decimal mark they use, only whole numbers are plain. */
  #review(): void {
    const mark = plainDecimalMark(this.values.slice(-firstReview), this.numbers !== undefined);
    if (mark !== undefined) this.startNumbers();
    this.#decimalMark = mark ? mark.charCodeAt(0) : -1;
    this.#nextReview = mark ? Infinity : 2 * this.values.length;
  }
}
