import * as v from "valibot";
import { InputError, show } from "./errors.js";
import { unknownName } from "./suggest.js";

/** What a value must be, as a check and in words that complete "x must be ...". */
export interface Rule<Value> {
  readonly expected: string;
  accepts(value: unknown): value is Value;
}

export interface Option<Value> {
  readonly rule: Rule<Value>;
  readonly default: Value;
  readonly description: string;
}

/** Options are declared once; their checks, their types and the docs' tables follow from the declaration. */
export type Declaration<Options> = { readonly [Name in keyof Options]: Option<Options[Name]> };
export type OptionsOf<Declared> = {
  readonly [Name in keyof Declared]: Declared[Name] extends Option<infer Value> ? Value : never;
};

/** A share of the rows or columns, where a plain number would be a count. */
export interface Share {
  readonly fraction: number;
}

export function rule<Value>(expected: string, schema: v.GenericSchema<Value>): Rule<Value> {
  return { expected, accepts: (value): value is Value => v.is(schema, value) };
}

export function option<Value>(
  rule: Rule<Value>,
  fallback: NoInfer<Value>,
  description: string,
): Option<Value> {
  return { rule, default: fallback, description };
}

/** `min` and `max` are inclusive; `above` and `below` are not. */
interface Range {
  min?: number;
  above?: number;
  max?: number;
  below?: number;
}

function inRange(noun: string, isKind: (value: unknown) => boolean, range: Range): Rule<number> {
  const { min = -Infinity, above = -Infinity, max = Infinity, below = Infinity } = range;
  const words = { min: "at least", above: "above", max: "at most", below: "below" };
  const limits = Object.entries(range).map(([side, limit]) => `${words[side as keyof Range]} ${limit}`);
  const within = (value: number) => value >= min && value > above && value <= max && value < below;
  return {
    expected: limits.length > 0 ? `${noun} (${limits.join(" and ")})` : noun,
    accepts: (value): value is number => isKind(value) && within(value as number),
  };
}

export const aNumber = (range: Range = {}) => inRange("a number", Number.isFinite, range);
export const anInteger = (range: Range = {}) => inRange("a whole number", Number.isSafeInteger, range);
export const aBoolean = () => rule("true or false", v.boolean());
export const aString = () => rule("text", v.string());
export const aSignal = () => rule("an AbortSignal", v.instance(AbortSignal));

export const anObject = (expected: string) => rule(expected, v.looseObject({}));

export function aFunction<Type>(example: string): Rule<Type> {
  return {
    expected: `a function, such as ${example}`,
    accepts: (value): value is Type => typeof value === "function",
  };
}

export function aShare(range: Range = { above: 0, max: 1 }): Rule<Share> {
  const { expected, accepts } = aNumber(range);
  return {
    expected: `{ fraction: ${expected} }`,
    // Not a schema: a search checks thousands of shares a second.
    accepts: (value): value is Share =>
      accepts((value as Share | null | undefined)?.fraction) && Object.keys(value as Share).length === 1,
  };
}

export function oneOf<const Value>(...values: Value[]): Rule<Value> {
  return {
    expected: values.map(show).join(" or "),
    accepts: (value): value is Value => values.includes(value as Value),
  };
}

export function listOf<Value>(item: Rule<Value>): Rule<readonly Value[]> {
  return rule(`a list in which each is ${item.expected}`, v.array(v.custom<Value>(item.accepts)));
}

export function either<Values extends unknown[]>(
  ...rules: { [Index in keyof Values]: Rule<Values[Index]> }
): Rule<Values[number]> {
  return {
    expected: rules.map((each) => each.expected).join(", or "),
    accepts(value): value is Values[number] {
      for (let index = 0; index < rules.length; index++) if (rules[index].accepts(value)) return true;
      return false;
    },
  };
}

/** A count that may be lifted: `null` and `Infinity` both mean no limit. */
export const aLimit = (min: number) => either(anInteger({ min }), oneOf<number | null>(null, Infinity));

export function checked<Value>(name: string, value: unknown, { expected, accepts }: Rule<Value>): Value {
  if (accepts(value)) return value;
  throw new InputError(`${name} must be ${expected}, but is ${show(value)}.`);
}

const knownDefaults = new WeakMap<object, unknown>();

/** Every option at its default. The object is shared: copy it before changing it. */
export function defaultsOf<Options>(declared: Declaration<Options>): Readonly<Options> {
  if (!knownDefaults.has(declared)) {
    const entries = Object.entries<Option<unknown>>(declared).map(([name, each]) => [name, each.default]);
    knownDefaults.set(declared, Object.fromEntries(entries));
  }
  return knownDefaults.get(declared) as Options;
}

/** Checks what a caller gave against a declaration and fills in the defaults. `owner` names the function. */
export function resolveOptions<Options>(
  owner: string,
  declared: Declaration<Options>,
  given: unknown = {},
): Options {
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    throw new InputError(`The options of ${owner} must be an object, but are ${show(given)}.`);
  }
  const declaration: Record<string, Option<unknown>> = declared;
  const defaults: Record<string, unknown> = defaultsOf(declaration);
  const resolved: Record<string, unknown> = { ...defaults, ...given };
  for (const name in resolved) {
    if (!Object.hasOwn(declaration, name))
      throw unknownName(`${owner} option`, name, Object.keys(declaration));
    const value = resolved[name];
    if (value === undefined) resolved[name] = defaults[name];
    else if (value !== defaults[name] && !declaration[name].rule.accepts(value)) {
      checked(`${owner}: ${name}`, value, declaration[name].rule);
    }
  }
  return resolved as Options;
}

/** For options that have no fixed defaults, and whose descriptions are the comments on their type. */
export type Rules<Options> = { readonly [Name in keyof Options]-?: Rule<unknown> };

/** Checks each option that is set, and refuses any that has no rule. */
export function checkOptions<Options>(
  owner: string,
  rules: Record<string, Rule<unknown>>,
  given: Options,
): Options {
  const declared = Object.entries(rules).map(([name, each]) => [name, option(each, undefined, "")]);
  return resolveOptions(owner, Object.fromEntries(declared), given);
}
