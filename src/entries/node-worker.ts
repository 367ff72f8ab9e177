import { serveParent } from "../run/node/serve-parent.js";

serveParent();
