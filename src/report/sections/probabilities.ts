import { decide } from "../../core/decide.js";
import { Matrix } from "../../core/matrix.js";
import { shortened } from "../../core/wording.js";
import { classReportOf } from "../../metrics/class-report.js";
import { areaUnderRoc, meanPrecision, type Sweep, sweep } from "../../metrics/sweep.js";
import type { Context, Tested } from "../context.js";
import { calibrationPoints, precisionRecallPoints, rocPoints } from "../curves.js";
import { formatScore, quoted } from "../format.js";
import { type Content, figure, section, sideBySide } from "../html.js";
import { diagonal, rocChart } from "../plots/charts.js";
import type { Series } from "../plots/lines.js";

const mostNamed = 5;
const mostDrawn = 26;

/** Each class against the rest. Of many, the weakest are named and the next ones are faint. */
function curvesByClass({ classNames, positive }: Context, tested: Tested) {
  const present = classReportOf(tested.confusion, [...classNames.keys()]).classes.filter(
    ({ support }) => support > 0,
  );
  const weakestFirst = present.toSorted((first, second) => first.f1 - second.f1).map(({ label }) => label);
  const drawn = classNames.length === 2 ? [positive] : weakestFirst.slice(0, mostDrawn);
  const curves = drawn.map((label, place) => {
    const swept = sweep(tested, label);
    const styled = (area: number) =>
      place < mostNamed
        ? { name: `${shortened(classNames[label], 16)} (${formatScore(area)})` }
        : { look: "faint" as const };
    const roc: Series = { ...styled(areaUnderRoc(swept)), points: rocPoints(swept) };
    const precision: Series = {
      ...styled(meanPrecision(swept)),
      points: precisionRecallPoints(swept),
      curve: "step-before",
    };
    return { roc, precision };
  });
  return { curves, isPartial: present.length > mostNamed, isDefined: present.length > 1 };
}

/** The probability of each row's likeliest class, as a score of whether that class is right. */
function confidenceSweep({ labels, probabilities, weights }: Tested): Sweep {
  const { data, rows, columns } = probabilities;
  const likeliest = decide(probabilities, {});
  const confidence = new Float64Array(rows).map((_, row) => data[row * columns + likeliest[row]]);
  const isWrong = labels.map((label, row) => Number(label !== likeliest[row]));
  return sweep({ labels: isWrong, probabilities: new Matrix(confidence, rows, 1), weights }, 0);
}

function calibration({ classNames, positive, plot }: Context, tested: Tested): Content {
  const isBinary = classNames.length === 2;
  const points = calibrationPoints(
    isBinary ? sweep(tested, positive) : confidenceSweep(tested),
    tested.labels.length,
  );
  const outcome = isBinary ? quoted(classNames[positive]) : "right";
  return figure(
    "Calibration",
    `Of the rows given 70%, about 70% should turn out ${outcome}. Near the diagonal, probabilities can be taken at their word.`,
    plot.lines({
      x: { label: isBinary ? "Predicted probability" : "Probability of the likeliest class", share: true },
      y: { label: "Observed share", share: true },
      series: [{ name: "This model", points, look: "dots" }, diagonal("Perfect")],
    }),
  );
}

export function probabilitiesSection(context: Context): Content {
  const { tested, classNames, plot } = context;
  if (!tested) return undefined;
  const { curves, isPartial, isDefined } = curvesByClass(context, tested);
  if (!isDefined) return undefined;
  const which =
    classNames.length === 2
      ? ""
      : ` Each class is set against the rest${isPartial ? "; the weakest are named" : ""}.`;
  return section(
    "How good its probabilities are",
    sideBySide(
      figure(
        "ROC curve",
        `Nearer the top left is better. In brackets is the area under it, AUROC.${which}`,
        plot.lines(rocChart(curves.map(({ roc }) => roc))),
      ),
      figure(
        "Precision and recall",
        `Nearer the top right is better. In brackets is the average precision.${which}`,
        plot.lines({
          x: { label: "Recall", share: true },
          y: { label: "Precision", share: true },
          series: curves.map(({ precision }) => precision),
        }),
      ),
      calibration(context, tested),
    ),
  );
}
