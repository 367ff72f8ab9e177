import { randomStream } from "darwinfit";

const day = 86_400_000;

/** A synthetic table with every kind of column, missing cells in each, and a target of `classes` labels. */
export function mixedTable({ rows = 500, classes = 2, seed = 0 } = {}) {
  const random = randomStream(seed, "mixed");
  const sometimes = (value) => (random.uniform() < 0.08 ? null : value);
  return Array.from({ length: rows }, () => {
    const [amount, offset] = [random.normal(), random.normal()];
    const [colour, town, shop] = [random.below(6), random.below(20), random.below(70)];
    const when = new Date(Date.UTC(1969, 0, 1) + random.below(900) * day + random.below(24) * 3_600_000);
    const member = random.below(2);
    const score = amount + offset + (colour % 2) + (town % 3) + (shop % 2) + member + +(when.getUTCDay() > 4);
    return {
      amount: sometimes(amount),
      // In single precision, all of these are the same number.
      reading: sometimes(1.7e9 + offset),
      colour: sometimes(["red", "green", "blue", "grün", "灰", "dark red"][colour]),
      town: sometimes(`town ${town}`),
      shop: sometimes(`shop ${shop}`),
      member: sometimes(member ? "yes" : "no"),
      when: sometimes(when),
      outcome: `class ${Math.max(0, Math.min(classes - 1, Math.floor(((score + random.normal() / 2) * classes) / 5.6)))}`,
    };
  });
}

/** Fresh rows, then rows that are empty, unseen and extreme. */
export function awkwardRows() {
  const rows = mixedTable({ rows: 200, seed: 1 });
  const [first] = rows;
  return [
    ...rows,
    Object.fromEntries(Object.keys(first).map((name) => [name, null])),
    { ...first, colour: "mauve", town: "nowhere", shop: "new", member: "perhaps" },
    { ...first, colour: "NA", town: "?", shop: "" },
    { ...first, amount: 1e200, reading: -1e200 },
    { ...first, amount: Infinity, reading: -Infinity },
  ];
}

/** Small, quick options for each family. */
export const familyParams = {
  tree: {},
  forest: { nEstimators: 10 },
  boosting: { maxIter: 20, minSamplesLeaf: 5 },
  logistic: {},
  mlp: { hiddenLayerSizes: [8, 4], maxIter: 20 },
  svm: {},
};
