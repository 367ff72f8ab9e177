/** Gives a function that works out its answer once for each key, and holds it for as long as the key lives. */
export function remember<Key extends object, Value, Detail = void>(
  create: (key: Key, detail: Detail) => Value,
): (key: Key, detail: Detail) => Value {
  const values = new WeakMap<Key, Value>();
  return (key, detail) => values.get(key) ?? (values.set(key, create(key, detail)).get(key) as Value);
}
