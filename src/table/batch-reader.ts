import { InputError, show } from "../core/errors.js";
import type { Matrix } from "../core/matrix.js";
import type { Input } from "../predict/inputs.js";
import { inputPositions } from "../predict/read-inputs.js";
import type { Style } from "../predict/table.js";
import { InputWatcher } from "./drift.js";
import type { Draft } from "./infer-column.js";
import { draftColumns, type RawTable } from "./infer-table.js";
import type { TrainedStyle } from "./styles.js";

/** Reads one batch of a file after another as a model's inputs. The model gives the types; the file, the styles. */
export class BatchReader {
  readonly #inputs: readonly Input[];
  readonly #given: Style;
  readonly #watcher: InputWatcher;
  /** By column name: the style of training, until a batch settles the file's. */
  readonly #styles: Map<string, TrainedStyle>;
  readonly #settled = new Set<string>();
  readonly #notices: string[] = [];

  constructor(inputs: readonly Input[], given: Style = {}) {
    this.#inputs = inputs;
    this.#given = given;
    this.#watcher = new InputWatcher(inputs);
    this.#styles = new Map(inputs.map((input) => [input.name, input.kind === "category" ? {} : input]));
  }

  read(batch: RawTable): Matrix {
    const inputs = this.#inputs;
    const names = batch.columns.map(({ name }) => name);
    const columns = inputPositions(inputs, names).map((position, input) => ({
      name: inputs[input].name,
      cells: batch.columns[position].cells,
    }));
    const kinds = inputs.map(({ kind }) => kind);
    const hints = { ...this.#given, fallback: (name: string) => this.#styles.get(name) };
    const drafts = draftColumns({ ...batch, columns }, kinds, hints);
    for (const draft of drafts) this.#remember(draft);
    this.#notices.push(...batch.notices);
    return this.#watcher.read({ rows: batch.rows, columns: drafts });
  }

  /** What was skipped or assumed in all batches so far, and how they differ from the training rows. */
  notices(): string[] {
    return [...this.#notices, ...this.#watcher.notices()];
  }

  #remember({ name, quantities, assumption }: Draft): void {
    const { decimal, dateOrder } = quantities ?? {};
    if (!decimal && !dateOrder) return;
    const earlier = this.#styles.get(name);
    if (!this.#settled.has(name)) {
      if (assumption) this.#notices.push(assumption);
      this.#settled.add(name);
      this.#styles.set(name, { decimal, dateOrder });
    } else if (earlier?.decimal !== decimal || earlier?.dateOrder !== dateOrder) {
      const flag = decimal ? `--decimal ${decimal}` : `--date-order ${dateOrder}`;
      throw new InputError(
        `Later rows of column ${show(name)} are written in another way than its first ones were read. If the later ones are right, give ${flag}.`,
      );
    }
  }
}
