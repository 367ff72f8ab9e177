/** What the page calls the settings that messages name by their flags. */
const fieldNames: Readonly<Record<string, string>> = {
  encoding: "Encoding",
  header: "Column names",
  separator: "Separator",
  sheet: "Sheet",
  decimal: "Decimal mark",
  "date-order": "Date order",
  type: "Read as",
};

const flag = /"(?:\\.|[^"\\])*"|--([a-z-]+)/g;

/** Ends a message by saying where its flag is on this page. Quoted text is the user's, and names no flag. */
export function withFieldName(message: string): string {
  const name = Array.from(message.matchAll(flag), (match) => match[1]).find((each) =>
    Object.hasOwn(fieldNames, each),
  );
  return name ? `${message} On this page, --${name} is “${fieldNames[name]}”.` : message;
}
