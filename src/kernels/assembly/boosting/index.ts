import { startDraws } from "./draw";
import { findGradients, writeSamples } from "./gradients";
import { growTree } from "./grow";
import { addTree } from "./leaves";
import { replayTree, walkTree } from "./route";
import { sampleRows } from "./sampling";

export { assignBins, edgeScratchBytes, edgesAt, findEdges } from "./binning";
export { joinLane, originsAt, packRows } from "./lanes";
export { updateProbabilities, useTargets, validationLoss } from "./loss";
export { usePool } from "./pool";
export { takeWork, useBuffers, useLimits, useSteps, useTable } from "./state";

/** Fits one tree to an output's gradients and adds it to the scores. Returns the number of splits. */
export function boost(output: u32, seed: u32, share: f32, byGradient: u32): u32 {
  startDraws(seed);
  findGradients(output);
  if (share < 1) sampleRows(share, byGradient !== 0);
  const splitCount = growTree(writeSamples());
  if (splitCount < 256) {
    replayTree(splitCount);
    addTree<u8>(output, splitCount, share < 1);
  } else {
    walkTree();
    addTree<u32>(output, splitCount, share < 1);
  }
  return splitCount;
}
