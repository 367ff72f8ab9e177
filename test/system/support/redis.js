import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { Redis } from "ioredis";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A Redis server on loopback that saves nothing, so a restart loses everything. `tls` is `{ key, certificate }`. */
export async function startRedis({ password, tls } = {}) {
  const port = await freePort();
  const flags = ["--bind", "127.0.0.1", "--save", "", ...(password ? ["--requirepass", password] : [])];
  if (tls) {
    flags.push("--port", "0", "--tls-port", `${port}`, "--tls-auth-clients", "no");
    flags.push("--tls-key-file", tls.key, "--tls-cert-file", tls.certificate);
  } else flags.push("--port", `${port}`);
  let child;
  const server = {
    url: `${tls ? "rediss" : "redis"}://${password ? `:${encodeURIComponent(password)}@` : ""}127.0.0.1:${port}`,
    start: () =>
      new Promise((resolve, reject) => {
        child = spawn("redis-server", flags, { stdio: ["ignore", "pipe", "inherit"] });
        child.stdout.on("data", (text) => String(text).includes("Ready to accept") && resolve());
        child
          .on("error", reject)
          .on("exit", (code) => reject(new Error(`redis-server exited with ${code}.`)));
      }),
    async stop() {
      if (child.kill("SIGKILL")) await once(child, "exit");
    },
    /** Runs `work` with a client of its own. */
    async ask(work) {
      const client = new Redis(server.url);
      try {
        return await work(client);
      } finally {
        client.disconnect();
      }
    },
  };
  await server.start();
  return server;
}
