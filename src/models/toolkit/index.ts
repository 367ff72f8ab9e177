export { makeMoons } from "./moons.js";
export { pipeline } from "./pipeline.js";
export { type Scaler, type Scaling, standardScaler } from "./scaler.js";
export { stratifiedKFold, trainTestSplit } from "./split.js";
export { crossValidate, type LearningCurvePoint, learningCurve, type ValidationOptions } from "./validate.js";
