import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const imports = { darwinfit: "/dist/browser/index.js", "darwinfit/io": "/dist/browser/io.js" };
const body = `<script type="importmap">${JSON.stringify({ imports })}</script><input type="file">`;

/** Times the steps in Chromium, on a page with no special headers, whose workers therefore share no memory. */
export async function stepsInBrowser(path) {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    await page.route("http://localhost/**", (route) => {
      const { pathname } = new URL(route.request().url());
      if (pathname === "/") return route.fulfill({ body, contentType: "text/html" });
      return route.fulfill({ path: fileURLToPath(new URL(`../..${pathname}`, import.meta.url)) });
    });
    await page.goto("http://localhost/");
    await page.locator("input").setInputFiles(path);
    return await page.evaluate(async () => {
      const { timeSteps } = await import("/bench/support/time-steps.js");
      const offer = (code) => URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
      const { fitting, shipping } = await timeSteps(document.querySelector("input").files[0], offer);
      return { fitting, shipping };
    });
  } finally {
    await browser.close();
  }
}
