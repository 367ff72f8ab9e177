export { addLineProducts } from "./gradient";
export { affine, widen } from "./inference";
export { invert, transform } from "./inverse";
export { correctWeight, logLoss } from "./loss";
export { backward, forward } from "./passes";
export { scorePopulation } from "./population";
export { addMoments, gather, labelRows, scaleRows, shuffle, squeezeRows } from "./rows";
export { adamStep, combine, dot, finishGradient, largestMagnitude, momentumStep } from "./vectors";
