import { below, randomBits } from "../shared/random";

let seed: u32 = 0;
let counter: u32 = 0;

export function startDraws(treeSeed: u32): void {
  seed = treeSeed;
  counter = 0;
}

export function drawBits(): u32 {
  return randomBits(seed, counter++);
}

/** Whether to take the next of `remaining` items, so that exactly `wanted` of them are taken, all equally likely. */
export function takesNext(wanted: u32, remaining: u32): bool {
  return wanted >= remaining || (wanted > 0 && below(drawBits(), remaining) < wanted);
}
