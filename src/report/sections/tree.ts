import { take } from "../../core/arrays.js";
import { classTotals } from "../../core/labels.js";
import type { Matrix } from "../../core/matrix.js";
import { missingGoesLeft, type Nodes } from "../../predict/bodies/nodes.js";
import { applyEncoder } from "../../predict/encoder.js";
import { condition, type Feature, featuresOf } from "../conditions.js";
import type { Context } from "../context.js";
import { formatPercent, quoted } from "../format.js";
import { bar, type Content, figure, html } from "../html.js";

const mostRows = 20_000;

/** A tree and some training rows to send down it. */
interface Walk {
  readonly context: Context;
  readonly nodes: Nodes;
  readonly features: readonly Feature[];
  readonly values: Matrix;
  readonly labels: Int32Array;
}

function outcome({ context: { classNames, positive }, labels }: Walk, rows: readonly number[]): Content {
  if (rows.length === 0) return html`<span class="note">almost no rows</span>`;
  const totals = classTotals(take(labels, rows), classNames.length);
  const shown = classNames.length === 2 ? positive : totals.indexOf(Math.max(...totals));
  const share = totals[shown] / rows.length;
  return html`<span class="outcome"><span class="note">${formatPercent(rows.length / labels.length)} of rows</span>${bar(share)}<span>${formatPercent(share)} ${quoted(classNames[shown])}</span></span>`;
}

function branch(walk: Walk, name: string, node: number, rows: readonly number[], depthLeft: number): Content {
  const { nodes, features, values } = walk;
  const side = (isLeft: boolean) => {
    const [feature, threshold] = [nodes.features[node], nodes.thresholds[node]];
    const valueAt = (row: number) => values.data[row * values.columns + feature];
    const takesMissing = Boolean(nodes.flags[node] & missingGoesLeft) === isLeft;
    const own = rows.filter((row) =>
      Number.isNaN(valueAt(row)) ? takesMissing : valueAt(row) <= threshold === isLeft,
    );
    const words = condition(features[feature], threshold, isLeft);
    const addsMissing = !words.endsWith("is missing") && own.some((row) => Number.isNaN(valueAt(row)));
    return branch(
      walk,
      addsMissing ? `${words} or missing` : words,
      nodes.children[2 * node + Number(!isLeft)],
      own,
      depthLeft - 1,
    );
  };
  const isSplit = node >= 0;
  return html`<li><p><span>${name}${isSplit && depthLeft === 0 && " …"}</span>${outcome(walk, rows)}</p>${
    isSplit && depthLeft > 0 && html`<ul>${side(true)}${side(false)}</ul>`
  }</li>`;
}

/** The top of the weightiest decision tree in the model, if it has one. */
export function treeFigure(context: Context): Content {
  const { model, training } = context;
  const trees = model.members.filter(({ family }) => family === "tree");
  const part = trees.sort((first, second) => second.weight - first.weight)[0]?.parts[0];
  if (part?.body.kind !== "trees" || part.encoder === undefined || typeof model.inputs === "number")
    return undefined;
  const { nodes } = part.body;
  const encoder = model.encoders[part.encoder];
  const count = Math.min(mostRows, training.labels.length);
  const rows = Array.from({ length: count }, (_, row) => row);
  const sample = rows.map((row) => Math.floor((row * training.labels.length) / count));
  const walk = {
    context,
    nodes,
    features: featuresOf(encoder, model.inputs),
    values: applyEncoder(encoder, training.inputs, sample),
    labels: take(training.labels, sample),
  };
  const isWholeModel = model.members.length === 1 && model.members[0].parts.length === 1;
  return figure(
    isWholeModel ? "The tree" : "One of its trees",
    "Read from the top: each line narrows the training rows of the line that it hangs from. “…” marks a branch that goes on.",
    html`<ul class="tree">${branch(walk, "All rows", nodes.roots[0], rows, isWholeModel ? 4 : 3)}</ul>`,
  );
}
