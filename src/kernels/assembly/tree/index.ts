export { cacheIsFull, resetCache } from "./cache";
export { flagBytes, storeFlags } from "./flags";
export { depth, growStep, leafCount, setRules, startTree } from "./grow";
export { addHeldOutProbabilities, addImportances, writeLeaves, writeSplits } from "./output";
export { drawRows, plantRoot } from "./root";
export { auroc, logLoss } from "./scores";
export { layOut, rankFeature, setLabels, setShape, storeLevels, transposeRows } from "./setup";
