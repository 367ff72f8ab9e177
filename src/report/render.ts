import { version } from "../core/version.js";
import { counted } from "../core/wording.js";
import { type Context, createContext } from "./context.js";
import type { ReportData } from "./data.js";
import { formatNumber, quoted } from "./format.js";
import { html, note } from "./html.js";
import { loadPlotter } from "./plots/load.js";
import { mistakesSection } from "./sections/mistakes.js";
import { importanceSection, modelSection } from "./sections/model.js";
import { probabilitiesSection } from "./sections/probabilities.js";
import { commandSection, dataSection } from "./sections/provenance.js";
import { searchSection } from "./sections/search.js";
import { thresholdsSection } from "./sections/thresholds.js";
import { verdictSection } from "./sections/verdict.js";
import { style } from "./style.js";

const sections = [
  verdictSection,
  importanceSection,
  mistakesSection,
  thresholdsSection,
  probabilitiesSection,
  searchSection,
  modelSection,
  dataSection,
  commandSection,
];

function subtitle({ source, classNames, positive, search, seconds }: Context): string {
  const facts = [
    source,
    classNames.length === 2
      ? `positive class ${quoted(classNames[positive])}`
      : `${classNames.length} classes`,
    search && `${counted(search.trials.length, "candidate")} tried`,
    `${formatNumber(Number(seconds.toPrecision(2)))} s`,
    `darwinfit ${version}`,
  ];
  return facts.filter(Boolean).join(" · ");
}

/** The report as one HTML file, with no scripts and nothing to fetch. */
export async function renderReport(data: ReportData): Promise<string> {
  const context = createContext(data, await loadPlotter());
  const title = `Predicting ${quoted(data.target)}`;
  return html`<!doctype html>
    <html lang="en">
    <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <title>${title}</title>
      <style>${style}</style>
    </head>
    <body><main>
      <header><h1>${title}</h1>${note(subtitle(context))}</header>
      ${sections.map((section) => section(context))}
    </main></body>
    </html>
  `.text;
}
