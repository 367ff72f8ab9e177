/** Below this, copying an array is cheaper than sharing or moving it. */
const largeBytes = 2 ** 16;

type View = ArrayBufferView & { readonly length: number };
type ViewType = new (buffer: ArrayBufferLike) => View;

/** A copy of plain data in which each large typed array has passed through `change`. */
function mapLargeArrays(
  value: unknown,
  change: (view: View) => View,
  seen = new Map<object, unknown>(),
): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (seen.has(value)) return seen.get(value);
  const visit = (each: unknown) => mapLargeArrays(each, change, seen);
  let copy: unknown = value;
  if (ArrayBuffer.isView(value)) copy = value.byteLength < largeBytes ? value : change(value as View);
  else if (Array.isArray(value)) copy = value.map(visit);
  else if (Object.prototype.toString.call(value) === "[object Object]")
    copy = Object.fromEntries(Object.entries(value).map(([name, each]) => [name, visit(each)]));
  seen.set(value, copy);
  return copy;
}

/** The same data with its large arrays in shared memory, so that all threads read one copy. */
export function withSharedArrays<Data>(data: Data): Data {
  return mapLargeArrays(data, (view) => {
    const buffer = new SharedArrayBuffer(view.byteLength);
    new Uint8Array(buffer).set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
    return new (view.constructor as ViewType)(buffer);
  }) as Data;
}

/** The buffers in `data` that are worth moving to another thread: large, and filled by one array. */
export function movableBuffers(data: unknown, found = new Set<ArrayBuffer>()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(data)) {
    const { buffer, byteLength } = data;
    if (byteLength >= largeBytes && byteLength === buffer.byteLength && buffer instanceof ArrayBuffer)
      found.add(buffer);
  } else if (typeof data === "object" && data !== null) {
    for (const each of Array.isArray(data) ? data : Object.values(data)) movableBuffers(each, found);
  }
  return found;
}
