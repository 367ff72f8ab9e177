// Fitness functions that the scaling suite's workers import.
import { setTimeout as sleep } from "node:timers/promises";

export const waitMilliseconds = 100;

export const waiting = ({ x }) => sleep(waitMilliseconds, x);

export const instant = ({ x }) => x;

export function computing({ x }) {
  let value = x;
  for (let step = 0; step < 1e6; step++) value = Math.sqrt(value + step);
  return value;
}
