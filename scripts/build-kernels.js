import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";

const source = "src/kernels/assembly";
const target = "src/kernels/generated";

/** In pages of 64 KiB: see `leastRoom` in src/models/product.ts. */
const extraFlags = { inference: ["--initialMemory", "448"] };

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function lastChange(folder) {
  const files = readdirSync(folder, { recursive: true });
  return Math.max(...files.map((file) => modified(`${folder}/${file}`)));
}

async function compile(name) {
  const { default: compiler } = await import("assemblyscript/asc");
  const files = {};
  const flags = "-O3 --noAssert --runtime stub --enable simd --use abort= --bindings raw --outFile out.wasm";
  const { error, stderr } = await compiler.main(
    [`${source}/${name}/index.ts`, ...flags.split(" "), ...(extraFlags[name] ?? [])],
    {
      writeFile: (file, contents) => {
        files[file] = contents;
      },
    },
  );
  if (error) throw new Error(`The ${name} kernels do not compile:\n${stderr}`);
  const signatures = [...files["out.d.ts"].matchAll(/^\s+export function (.*)$/gm)].map((match) => match[1]);
  writeFileSync(
    `${target}/${name}.ts`,
    `import { defineKernels } from "../workspace.js";

export interface Kernels {
  ${signatures.join("\n  ")}
}

export const acquireWorkspace = /* @__PURE__ */ defineKernels<Kernels>("${Buffer.from(files["out.wasm"]).toString("base64")}");
`,
  );
}

/** Compiles each folder of assembly/ that has an index.ts into a typed module that embeds its WebAssembly. */
export async function buildKernels() {
  mkdirSync(target, { recursive: true });
  for (const name of readdirSync(source)) {
    if (name === "shared" || !modified(`${source}/${name}/index.ts`)) continue;
    const changed = Math.max(lastChange(`${source}/${name}`), lastChange(`${source}/shared`));
    if (changed > modified(`${target}/${name}.ts`)) await compile(name);
  }
}
