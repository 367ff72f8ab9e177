/** Wrong usage or input: the message says what is wrong and what to do. The command line exits with 2. */
export class InputError extends Error {
  override name = "InputError";
}

/** Goes by name, because an error may come from another thread or another entry point's bundle. */
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === "InputError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A message is being written about this value, so one that JSON cannot hold must not bring a second error. */
function dataText(value: unknown): string {
  try {
    return JSON.stringify(value).slice(0, 81);
  } catch {
    return "an object";
  }
}

/** A value as it appears in a message: quoted if it is text, and never long. */
export function show(value: unknown): string {
  const isData = typeof value === "string" || (typeof value === "object" && value !== null);
  const text = typeof value === "function" ? "a function" : isData ? dataText(value) : String(value);
  return text.length > 80 ? `${text.slice(0, 79)}…` : text;
}
