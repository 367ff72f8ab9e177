import { parentPort } from "node:worker_threads";
import { type Port, serve } from "../serve.js";

export function serveParent(): void {
  serve(parentPort as unknown as Port);
}
