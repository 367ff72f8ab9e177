export { invert } from "../shared/invert";
export { combine, dot } from "../shared/vectors";
export { addCurvature, addSquare, transform } from "./curvature";
export { correctWeight, logLoss } from "./loss";
export { backward, forward } from "./passes";
export { scorePopulation } from "./population";
export { addExtents, addMoments, gather, labelRows, scaleRows, shuffle, squeezeRows } from "./rows";
export { compactRows, gatherLabels, sparseBackward, sparseForward } from "./sparse";
export { adamStep, addLasso, finishGradient, isFlat, momentumStep } from "./steps";
