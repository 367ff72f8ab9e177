export interface NumericGene {
  readonly type: "real" | "integer";
  readonly min: number;
  readonly max: number;
  readonly log: boolean;
}

export interface ChoiceGene<Value = unknown> {
  readonly type: "choice";
  readonly values: readonly Value[];
}

export type Gene = NumericGene | ChoiceGene;
export type Space = Readonly<Record<string, Gene>>;

/** The values that a fitness receives for a space. */
export type Genes<Of extends Space = Space> = {
  [Name in keyof Of]: Of[Name] extends ChoiceGene<infer Value>
    ? Value
    : Of[Name] extends NumericGene
      ? number
      : unknown;
};

export function real(min: number, max: number, { log = false } = {}): NumericGene {
  return { type: "real", min, max, log };
}

export function integer(min: number, max: number, { log = false } = {}): NumericGene {
  return { type: "integer", min, max, log };
}

export function choice<const Value>(values: readonly Value[]): ChoiceGene<Value> {
  return { type: "choice", values };
}
