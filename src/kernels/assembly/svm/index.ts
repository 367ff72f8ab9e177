export { addRow, gatherRow, linearRow, radialRow } from "./rows";
export { choosePartner, mostViolating, setBounds, step } from "./smo";
