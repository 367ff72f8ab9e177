import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { InputError, messageOf } from "../core/errors.js";
import { anInteger, checked } from "../core/options.js";

const folder = new URL("ui/", import.meta.url);
const mediaTypes: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
};

/** Serves the page on loopback until the process ends. Only its own files are known, so no path can reach others. */
export async function serveUi({ port = 0 }: { readonly port?: number }): Promise<void> {
  checked("--port", port, anInteger({ min: 0, max: 65_535 }));
  const files = new Map(readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder))]));
  const server = createServer(({ url = "/" }, response) => {
    const name = url.split("?")[0].slice(1) || "index.html";
    const file = files.get(name);
    if (file)
      response.writeHead(200, { "content-type": `${mediaTypes[extname(name)]}; charset=utf-8` }).end(file);
    else response.writeHead(404).end("Not found");
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error) => {
    throw new InputError(
      `Port ${port} cannot be used (${messageOf(error)}). Choose another, or leave out --port.`,
    );
  });
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  process.stdout.write(`Open ${address} in a browser. Ctrl-C stops the server.\n`);
}
