export { linearRow, measurePoints, radialRow } from "./rows";
export { sigmoidLoss } from "./sigmoid";
export { choosePartner, mostViolating, setBounds, step } from "./smo";
export { addRow, gatherRow } from "./vectors";
