import { counted } from "../core/wording.js";
import type { Reporting } from "../entries/tuning.js";
import { metricNamed } from "../metrics/table.js";
import { formatScore, midSentence } from "../report/format.js";
import { html } from "../report/html.js";
import type { TuneResult } from "../tune/tune.js";
import { download, element, fill } from "./dom.js";
import { offerRow } from "./try-row.js";

/** The frame grows with its content, so the page scrolls as one. */
function showReport(report: string): void {
  const frame = element<HTMLIFrameElement>("report");
  frame.onload = () => {
    const content = frame.contentDocument?.documentElement as HTMLElement;
    new ResizeObserver(() => frame.setAttribute("height", String(content.offsetHeight + 1))).observe(content);
  };
  frame.srcdoc = report;
}

/** Step 4: the score, the downloads, a row to try and the report. */
export async function showResult(result: TuneResult & Reporting, source: string): Promise<void> {
  const { model, test } = result;
  const title = midSentence(metricNamed(result.selection.metric).title);
  const report = await result.report({ source });
  fill(
    "summary",
    html`It scores <strong>${formatScore(test.score)}</strong> by ${title} on ${counted(test.rows, "test row")} that it never saw. The full report is below.`,
  );
  element("save-model").onclick = () => download("model.json", "application/json", JSON.stringify(model));
  element("save-report").onclick = () => download("report.html", "text/html", report);
  offerRow(model);
  showReport(report);
  element("result").hidden = false;
}
