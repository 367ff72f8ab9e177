import { randomStream } from "darwinfit";

/** Synthetic rows around one centre for each class. Labels are 0 to classes - 1, in turn. */
export function blobs({ rows = 300, columns = 4, classes = 2, spread = 1, seed = 0 } = {}) {
  const random = randomStream(seed, "blobs");
  const centre = (label, column) => (column % classes === label ? 2 : 0) + Math.sin(label * 7 + column) / 2;
  const y = Array.from({ length: rows }, (_, row) => row % classes);
  const X = y.map((label) =>
    Array.from({ length: columns }, (_, column) => centre(label, column) + spread * random.normal()),
  );
  return { X, y };
}

export function shareEqual(first, second) {
  return first.filter((value, index) => value === second[index]).length / first.length;
}

/** The largest absolute difference between two equally nested lists of numbers. */
export function largestDifference(first, second) {
  if (typeof first === "number") return Math.abs(first - second);
  if (first.length !== second.length) return Infinity;
  return Array.from(first).reduce(
    (largest, value, index) => Math.max(largest, largestDifference(value, second[index])),
    0,
  );
}
