const controlCode = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Text that cannot steer a terminal: control codes and direction marks are written out, as in \u001b. */
export function printable(text: string): string {
  return text.replace(controlCode, (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
