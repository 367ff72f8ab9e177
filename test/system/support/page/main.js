import { tune } from "darwinfit";
import { evolve, real } from "darwinfit/evolve";
import { readTable } from "darwinfit/io";

async function secondsToStop(options) {
  const controller = new AbortController();
  let stopped;
  setTimeout(() => {
    stopped = performance.now();
    controller.abort();
  }, 3000);
  await tune({ ...options, trials: 1_000_000, workers: 2, signal: controller.signal });
  return (performance.now() - stopped) / 1000;
}

async function train() {
  const file = new File([await (await fetch("/churn.csv")).blob()], "churn.csv");
  const options = { data: await readTable(file), target: "churned", trials: 12 };
  const onWorkers = await tune({ ...options, workers: 2 });
  const onPage = await tune({ ...options, workers: 0 });
  const { best } = await evolve({
    space: { x: real(-5, 5) },
    fitness: { module: "/fitness.js", export: "distance" },
    direction: "minimize",
    generations: 20,
    workers: 2,
  });
  return {
    isolated: crossOriginIsolated,
    auroc: onWorkers.test.auroc,
    modelOnWorkers: JSON.stringify(onWorkers.model),
    modelOnPage: JSON.stringify(onPage.model),
    evolved: best.genes.x,
    secondsToStop: await secondsToStop(options),
  };
}

train()
  .catch((error) => ({ error: error.stack }))
  .then((found) => {
    document.querySelector("output").textContent = JSON.stringify(found);
  });
