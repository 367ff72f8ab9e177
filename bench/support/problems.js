// Standard problems for evolution. Each takes the genes { x }, a vector.

export function oneMax({ x }) {
  let total = 0;
  for (let at = 0; at < x.length; at++) total += x[at];
  return total;
}

export function sphere({ x }) {
  let total = 0;
  for (let at = 0; at < x.length; at++) total += x[at] ** 2;
  return total;
}

export function ellipsoid({ x }) {
  let total = 0;
  for (let at = 0; at < x.length; at++) total += 1e6 ** (at / (x.length - 1)) * x[at] ** 2;
  return total;
}

export function rastrigin({ x }) {
  let total = 0;
  for (let at = 0; at < x.length; at++) total += x[at] * x[at] + 10 - 10 * Math.cos(2 * Math.PI * x[at]);
  return total;
}

export function rosenbrock({ x }) {
  let total = 0;
  for (let at = 1; at < x.length; at++) total += 100 * (x[at] - x[at - 1] ** 2) ** 2 + (1 - x[at - 1]) ** 2;
  return total;
}

export function zdt1({ x }) {
  const distance = 1 + (9 * (oneMax({ x }) - x[0])) / (x.length - 1);
  return [x[0], distance * (1 - Math.sqrt(x[0] / distance))];
}

/** The area up to (1.1, 1.1) that points of two minimised objectives dominate. ZDT1's true front has 0.8767. */
export function hypervolume(points) {
  let [area, ceiling] = [0, 1.1];
  for (const [first, second] of points.toSorted((one, other) => one[0] - other[0])) {
    if (second >= ceiling) continue;
    area += (1.1 - first) * (ceiling - second);
    ceiling = second;
  }
  return area;
}
