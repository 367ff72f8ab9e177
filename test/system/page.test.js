import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { auroc, loadModel, tune } from "darwinfit";
import { readTable } from "darwinfit/io";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { churn, darwinfit, until } from "./support/command.js";

async function serve() {
  const server = darwinfit(["ui"]);
  return until(() => server.stdout.match(/http:\S+/)?.[0]);
}

/** The page in Chromium, and everything that it asked of the network or failed at. */
async function openPage() {
  const address = await serve();
  const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  const [requests, errors] = [[], []];
  page.on("request", (request) =>
    requests.push(`${request.method()} ${request.url().replace(address, "/")}`),
  );
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(address);
  const button = (name) => page.getByRole("button", { name });
  async function download(name) {
    const [file] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
    return readFileSync(await file.path(), "utf8");
  }
  const upload = (name, buffer) =>
    page.locator("#file").setInputFiles({ name, buffer, mimeType: "text/csv" });
  const ending = async (word) =>
    Number((await page.getByText(`${word} after`).textContent()).replace(/\D/g, ""));
  return { page, requests, errors, button, download, upload, ending };
}

test("a file becomes a downloaded model that loads in Node, and nothing is sent anywhere", async () => {
  const { page, requests, errors, button, download, upload, ending } = await openPage();
  await upload("churn.csv", readFileSync(churn));
  await page.getByRole("checkbox", { name: "region" }).uncheck();
  await page.getByLabel("Column to predict").selectOption("churned");
  await button("Evolve a model").click();
  await page.locator("#evolution svg").first().waitFor();
  await ending("Finished");

  const file = JSON.parse(await download("Download the model"));
  const model = loadModel(file);
  expect(file.inputs.map(({ name }) => name)).not.toContain("region");
  const inNode = await tune({ data: await readTable(churn), target: "churned", ignore: ["region"] });
  const shown = Number.parseFloat(await page.frameLocator("#report").locator(".score").textContent());
  expect(Math.abs(shown - inNode.test.auroc)).toBeLessThan(0.02);
  const labels = readFileSync(churn, "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(",").at(-1));
  expect(auroc(labels, model.predictProba(await readTable(churn)))).toBeGreaterThan(0.75);
  expect(await download("Download the report")).toContain(shown.toFixed(3));

  await page.locator("#row").getByLabel("support_calls").fill("9");
  const cells = await page
    .locator("#row :is(input, select)")
    .evaluateAll((fields) => fields.map(({ value }) => value));
  const row = Object.fromEntries(file.inputs.map(({ name }, index) => [name, cells[index]]));
  const percent = await page
    .locator("#prediction")
    .getByRole("row", { name: /^yes/ })
    .locator("td")
    .textContent();
  expect(Math.abs(Number.parseFloat(percent) - 100 * model.predictProba([row])[0][1])).toBeLessThanOrEqual(
    0.5,
  );

  expect(errors).toEqual([]);
  expect(requests.filter((request) => !/^GET (\/[\w.-]*|blob:.*)$/.test(request))).toEqual([]);
});

test("by keyboard alone, the sample is searched, stopped with a model, and continued", async () => {
  const { page, errors, button, ending } = await openPage();
  async function press(name) {
    const hasFocus = () => button(name).evaluate((element) => element === document.activeElement);
    for (let tabs = 0; !(await hasFocus()); tabs++) {
      expect(tabs).toBeLessThan(50);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  }
  await press("Use the synthetic sample");
  await press("Evolve a model");
  await page.locator("#evolution svg").first().waitFor();
  await press("Stop");
  const stoppedAt = await ending("Stopped");
  expect(await button("Download the model").isVisible()).toBe(true);
  await press("Continue searching");
  expect(await ending("Finished")).toBeGreaterThan(stoppedAt);
  expect(errors).toEqual([]);
});

test("mistakes are told in words and can be mended, and a file's text stays text", async () => {
  const { page, errors, upload } = await openPage();
  const alerts = async () => await page.locator("[role=alert]:not(:empty)").first().textContent();
  const lines = Array.from(
    { length: 60 },
    (_, row) => `${row % 7},${Math.sin(row)},${row % 2 ? "<i>a</i>" : "b"}`,
  );
  await upload("wide.csv", Buffer.from(["<img src=x>,price,kind", ...lines].join("\n"), "utf16le"));
  expect(await alerts()).toMatch(/UTF-16/i);

  await page.getByLabel("Encoding").fill("utf-16le");
  await page.getByLabel("Encoding").blur();
  await page.getByLabel("Type of <img src=x>").selectOption("category");
  await page.getByLabel("Column to predict").selectOption("price");
  expect(await alerts()).toContain("looks continuous");
  await page.getByLabel("Column to predict").selectOption("kind");
  expect(await page.locator("#positive option").allTextContents()).toEqual(["<i>a</i>", "b"]);
  expect(await page.getByLabel("Type of <img src=x>").inputValue()).toBe("category");
  expect(await page.locator("img, i, [role=alert]:not(:empty)").count()).toBe(0);
  expect(errors).toEqual([]);
});

test("dates that could be in either order are asked about, and read once the order is chosen", async () => {
  const { page, upload } = await openPage();
  const lines = Array.from({ length: 60 }, (_, row) => `${1 + (row % 5)}/${1 + (row % 12)}/2024,${row % 2}`);
  await upload("dates.csv", Buffer.from(["since,kind", ...lines].join("\n")));
  expect(await page.locator("#read-error:not(:empty)").textContent()).toContain("“Date order”");
  await page.getByLabel("Date order").selectOption("mdy");
  expect(await page.getByRole("row", { name: /since/ }).textContent()).toContain("month first");
});

test("the server gives out only the page's files, and a port in use is refused in words", async () => {
  const address = await serve();
  const statusOf = async (path) => (await fetch(address + path)).status;
  expect(await Promise.all(["", "main.js", "cli.cjs", "..%2Fcli.cjs"].map(statusOf))).toEqual([
    200, 200, 404, 404,
  ]);
  const second = darwinfit(["ui", "--port", new URL(address).port]);
  expect(await second.ended).toBe(2);
  expect(second.stderr).toContain("Choose another");
});
