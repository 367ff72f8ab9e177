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

export interface VectorGene {
  readonly type: "vector";
  readonly length: number;
  readonly item: NumericGene;
}

export type PlainGene = NumericGene | ChoiceGene | VectorGene;

export interface ConditionalGene<Inner extends PlainGene = PlainGene> {
  readonly type: "conditional";
  readonly on: string;
  readonly values: readonly unknown[];
  readonly gene: Inner;
}

export type Gene = PlainGene | ConditionalGene;
export type Space = Readonly<Record<string, Gene>>;

type ValueOf<Of> = [Of] extends [ChoiceGene<infer Value>]
  ? Value
  : [Of] extends [NumericGene]
    ? number
    : [Of] extends [VectorGene]
      ? Float64Array
      : [Of] extends [ConditionalGene<infer Inner>]
        ? ValueOf<Inner> | undefined
        : unknown;

/** The values that a fitness receives for a space. */
export type Genes<Of extends Space = Space> = { -readonly [Name in keyof Of]: ValueOf<Of[Name]> };

/**
 * A number from `min` to `max`, both included. With `log`, every factor of ten gets the same attention.
 * @example real(1e-4, 1, { log: true })
 */
export function real(min: number, max: number, options: { log?: boolean } = {}): NumericGene {
  return { ...options, type: "real", min, max, log: options.log ?? false };
}

/**
 * A whole number from `min` to `max`, both included.
 * @example integer(2, 100)
 */
export function integer(min: number, max: number, options: { log?: boolean } = {}): NumericGene {
  return { ...real(min, max, options), type: "integer" };
}

/**
 * One of some values of any type, which have no order.
 * @example choice(["gini", "entropy"])
 */
export function choice<const Value>(values: readonly Value[]): ChoiceGene<Value> {
  return { type: "choice", values };
}

/** True or false. */
export function boolean(): ChoiceGene<boolean> {
  return choice([false, true]);
}

/**
 * A `Float64Array` of `length` numbers that each evolve as a gene of their own.
 * @example vector(30, real(-5, 5))
 * @example vector(100, integer(0, 1)) // a string of bits
 */
export function vector(length: number, item: NumericGene): VectorGene {
  return { type: "vector", length, item };
}

/**
 * A gene that is present only while the earlier gene `on` has one of `values`.
 * @example { kernel: choice(["linear", "rbf"]), gamma: when("kernel", ["rbf"], real(0.01, 10)) }
 */
export function when<Inner extends PlainGene>(
  on: string,
  values: readonly unknown[],
  gene: Inner,
): ConditionalGene<Inner> {
  return { type: "conditional", on, values, gene };
}
