import type { Plotter } from "./plotter.js";

async function createDocument(): Promise<Document> {
  const { parseHTML } = await import("linkedom/worker");
  return parseHTML("<html></html>").document;
}

/** Loads Plot on first use, so that a program that draws nothing never pays for it. */
export async function loadPlotter({ standalone = false } = {}): Promise<Plotter> {
  const [{ createPlotter }, document] = await Promise.all([
    import("./plotter.js"),
    globalThis.document ?? createDocument(),
  ]);
  return createPlotter({ document, standalone });
}
