export { affine, widen } from "./inference";
