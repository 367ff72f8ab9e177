import type { RowWord } from "./rows.js";

/** The line of each data row. It stores only the rows that do not follow the one before. */
export class LineIndex {
  rows = 0;
  readonly #word: RowWord;
  readonly #jumps: { row: number; line: number }[] = [];
  #lastLine = -1;

  constructor(word: RowWord) {
    this.#word = word;
  }

  add(line: number): void {
    if (line !== this.#lastLine + 1) this.#jumps.push({ row: this.rows, line });
    this.#lastLine = line;
    this.rows++;
  }

  placeOf(row: number): string {
    const jump = this.#jumps.findLast((jump) => jump.row <= row) ?? { row: 0, line: 1 };
    return `${this.#word} ${jump.line + row - jump.row}`;
  }
}
