import { readFileSync } from "node:fs";

export const fixture = JSON.parse(
  readFileSync(new URL("../fixtures/networks.json", import.meta.url), "utf8"),
);

/** Fits a learner to the data of a case of the fixture, and predicts the rows whose probabilities it holds. */
export function fitCase(learner, { columns, classes, weighted, probabilities }) {
  const X = fixture.features[columns];
  const model = learner.fit(X, fixture.labels[classes], {
    sampleWeight: weighted ? fixture.weights : undefined,
  });
  return { model, probabilities: model.predictProba(X.slice(0, probabilities.length)) };
}
