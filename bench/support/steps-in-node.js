// node steps-in-node.js <folder>: times the steps on the folder's table.csv, and leaves the model there.
import { openAsBlob, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { timeSteps } from "./time-steps.js";

const inFolder = (name) => join(process.argv[2], name);

function offer(code) {
  writeFileSync(inFolder("exported.mjs"), code);
  return pathToFileURL(inFolder("exported.mjs")).href;
}

const { fitting, shipping, saved } = await timeSteps(await openAsBlob(inFolder("table.csv")), offer);
writeFileSync(inFolder("model.json"), saved);
fitting["peak memory"] = `${Math.round(process.resourceUsage().maxRSS / 1000)} MB`;
console.log(JSON.stringify({ fitting, shipping }));
