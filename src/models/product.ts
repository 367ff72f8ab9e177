import { type DenseProduct, plainProduct } from "../predict/dense.js";

/** The dense product that the main entry's models predict with. */
export const denseProduct: DenseProduct = plainProduct;
