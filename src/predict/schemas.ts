// A model file's small rules, each as one test. Valibot's own would add a twelfth to `darwinfit/predict`, for messages
// that are never shown.
import * as v from "valibot";

export const numberWhere = (holds: (value: number) => boolean) =>
  v.custom<number>((value) => Number.isFinite(value) && holds(value as number));

export const finite = v.custom<number>(Number.isFinite);
export const positive = numberWhere((value) => value > 0);
export const count = numberWhere((value) => Number.isSafeInteger(value) && value >= 0);
export const text = v.custom<string>((value) => typeof value === "string");

export const oneOf = <const Value>(...allowed: readonly Value[]) =>
  v.custom<Value>((value) => allowed.includes(value as Value));

/** A list of at least `least` items. */
export const listOf = <Item>(item: v.GenericSchema<unknown, Item>, least: number) =>
  v.pipe(
    v.array(item),
    v.check((items) => items.length >= least),
  );

/** An object whose `kind` says which other fields it has. */
export function byKind<Kinds extends Record<string, v.ObjectEntries>>(kinds: Kinds) {
  const kind = oneOf(...Object.keys(kinds));
  const schemas = new Map(
    Object.entries(kinds).map(([name, fields]) => [name, v.object({ kind, ...fields })]),
  );
  return v.lazy(
    (value) => schemas.get((value as { kind: string })?.kind) ?? v.object({ kind }),
  ) as v.GenericSchema<
    unknown,
    {
      [Kind in keyof Kinds]: { kind: Kind } & v.InferOutput<v.ObjectSchema<Kinds[Kind], undefined>>;
    }[keyof Kinds]
  >;
}
