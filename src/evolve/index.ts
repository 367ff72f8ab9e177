export { choice, integer, real } from "../space/genes.js";
