import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** An empty folder, for `using`: it is removed at the end of the block. */
export const scratchFolder = () => mkdtempDisposableSync(join(tmpdir(), "darwinfit-"));
