import { isMainThread } from "node:worker_threads";

export default ({ x }) => x.reduce((total, value) => total + (value - 1) ** 2, 0);

export const onWorker = () => (isMainThread ? 0 : 1);

export function stuckOnThree({ n }) {
  while (n === 3) Math.random();
  return n;
}
