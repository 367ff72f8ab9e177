import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Backlog } from "../../src/run/backlog.ts";
import { balancedOrder } from "../../src/run/order.ts";
import { runBatch } from "../../src/run/run-batch.ts";
import { movableBuffers, withSharedArrays } from "../../src/run/typed-arrays.ts";

const newBacklog = () => new Backlog({ shortest: 0.5, longest: 25 }, () => {});
const range = (count) => Array.from({ length: count }, (_, index) => index);

/** Reports the batch's first `count` jobs, each as its own result, and ends the batch. */
function answer(backlog, batch, count = batch.jobs.length) {
  const outcomes = batch.jobs.slice(0, count).map((result) => ({ result }));
  backlog.receive(batch, { outcomes, milliseconds: count / 100 }, () => {});
}

function finishTime(order, costs, workers) {
  const loads = new Array(workers).fill(0);
  for (const index of order) loads[loads.indexOf(Math.min(...loads))] += costs[index];
  return Math.max(...loads);
}

test("every job gets its own outcome, however batches are cut and handed back", async () => {
  const costs = fc.array(fc.integer({ min: 1, max: 5e7 }), { maxLength: 60 });
  const property = fc.property(costs, fc.integer({ min: 1, max: 5 }), async (costs, workers) => {
    const backlog = newBacklog();
    const outcomes = backlog.add(range(costs.length), { costs }, workers);
    for (let batch = backlog.take(workers); batch; batch = backlog.take(workers))
      answer(backlog, batch, Math.ceil(batch.jobs.length / 2));
    expect((await outcomes).map(({ result }) => result)).toEqual(range(costs.length));
  });
  await fc.assert(property, { seed: 1 });
});

test.each([
  ["given", { costs: new Array(15_000).fill(10_000) }],
  ["measured", {}],
])("15,000 tiny jobs travel in a few dozen batches, with costs %s", (_, options) => {
  const backlog = newBacklog();
  backlog.add(range(15_000), options, 2);
  let batches = 0;
  for (let batch = backlog.take(2); batch; batch = backlog.take(2), batches++) answer(backlog, batch);
  expect(backlog.isEmpty).toBe(true);
  expect(batches).toBeLessThan(40);
});

test("a long job at the end of the list is not left to run alone", () => {
  const costs = [...new Array(100).fill(1), 40];
  expect(finishTime(range(101), costs, 2)).toBe(90);
  expect(finishTime(balancedOrder(costs, 2), costs, 2)).toBe(70);
});

test("jobs of equal cost keep their order, and earlier calls go first", () => {
  const backlog = newBacklog();
  backlog.add(["a", "b", "c"], { costs: [1e9, 1e9, 1e9] }, 2);
  backlog.add(["d"], { costs: [5e9] }, 2);
  expect(range(4).flatMap(() => backlog.take(2).jobs)).toEqual(["a", "b", "c", "d"]);
});

test("an aborted call keeps what had finished, even from a batch that is still running", async () => {
  const backlog = newBacklog();
  const controller = new AbortController();
  const outcomes = backlog.add([7, 8], { costs: [1, 1], signal: controller.signal }, 1);
  backlog.receive(backlog.take(1), { outcomes: [{ result: 7 }] }, () => {});
  controller.abort();
  expect(await outcomes).toEqual([{ status: "complete", result: 7 }, { status: "cut" }]);
});

test("a deadline cuts a call that no worker answers", async () => {
  expect(await newBacklog().add([1], { deadline: performance.now() + 10 }, 1)).toEqual([{ status: "cut" }]);
});

test("a lost batch is tried again job by job, and only the job that is lost twice fails", async () => {
  const backlog = newBacklog();
  const outcomes = backlog.add(range(3), { costs: [1, 1, 1] }, 1);
  backlog.lose(backlog.take(1), new Error("crash"));
  answer(backlog, backlog.take(1));
  backlog.lose(backlog.take(1), new Error("crash"));
  answer(backlog, backlog.take(1));
  expect((await outcomes).map(({ status }) => status)).toEqual(["complete", "failed", "complete"]);
});

test("keepAlive stops a long job, after passing on the outcomes that waited behind it", async () => {
  const reports = [];
  const runner = (job, keepAlive) => {
    while (job === "endless") keepAlive();
    return job;
  };
  const host = { shouldStop: () => reports.length > 0, report: (report) => reports.push(report) };
  await runBatch(runner, ["quick", "endless", "unreached"], host);
  expect(reports.map(({ outcomes }) => outcomes)).toEqual([[{ result: "quick" }], []]);
});

test("a task's large arrays are shared once, and the caller's own are left alone", () => {
  const values = Float64Array.from(range(20_000)).subarray(5);
  const shared = withSharedArrays({ columns: [{ values }], again: values, name: "x" });
  expect(shared.again.buffer).toBeInstanceOf(SharedArrayBuffer);
  expect(shared.columns[0].values).toBe(shared.again);
  expect(Array.from(shared.again)).toEqual(Array.from(values));
  expect(values.buffer).toBeInstanceOf(ArrayBuffer);
});

test("a result's buffer is moved only if its array fills it", () => {
  const whole = new Float64Array(20_000);
  const part = new Float64Array(40_000).subarray(20_000);
  const buffers = [...movableBuffers([{ whole, part, again: whole }])];
  expect(buffers).toHaveLength(1);
  expect(buffers[0]).toBe(whole.buffer);
});
