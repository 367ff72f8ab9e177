import { evolve, integer, vector } from "darwinfit";

const { best, logbook } = await evolve({
  space: { digits: vector(6, integer(0, 5)) },
  fitness: ({ digits }) => digits.reduce((sum, digit) => sum + digit),
  target: 30,
});

console.table(logbook, ["mean", "max"]);
console.log(`${best.genes.digits.join(" + ")} = ${best.fitness}`);
