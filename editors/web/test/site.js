// Serves the built site to the tests of one file. Each test has a browser profile of its own, and must leave the console silent.
import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import { deflateSync } from "node:zlib";
import { serve } from "../scripts/serve.js";
import { launch } from "./browser.js";

export const LANES = "board {\n  A A b .\n  . . b .\n  . . . .\n  . . . .\n}\nlengthwise all\nmoves straight\ntarget A at right\n";

/** `page` is the tab that the functions here act on. */
export let site, page;
let browser, context, faults;

before(async () => {
  [site, browser] = [await serve("dist"), await launch()];
});
afterEach(async () => {
  await context.close();
  context = undefined;
  assert.deepEqual(faults, []);
});
after(() => Promise.all([browser.close(), site.close()]));

/** Opens another tab, and returns it. The options of a test's first tab hold for all, and `prepare` runs before each page. */
export async function open(url = site.url, { prepare, ...options } = {}) {
  if (!context) {
    context = await browser.newContext({ reducedMotion: "reduce", viewport: { width: 1280, height: 900 }, ...options });
    context.setDefaultTimeout(60_000);
    faults = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => faults.push(message.text()));
    context.on("request", (request) => request.url().startsWith(new URL(url).origin) || faults.push(request.url()));
    if (prepare) await context.addInitScript(prepare);
  }
  page = await context.newPage();
  await page.goto(url);
  return page;
}

export async function turnTo(tab) {
  page = tab;
  await page.bringToFront();
}

export const see = (words) => page.getByText(words).filter({ visible: true }).first().waitFor();
export const click = (name) => page.getByRole("button", { name, exact: true }).click();

/** Opens a dialog, and presses one of its buttons. */
export async function choose(dialog, name) {
  await click(dialog);
  await click(name);
}

export const encoded = (text) => deflateSync(text).toString("base64url");
export const link = (kind, text) => `${site.url}#${kind}=${encoded(text)}`;

/** The name and the text of the file that Save gives. */
export async function saved() {
  const [download] = await Promise.all([page.waitForEvent("download"), click("Save")]);
  return { name: download.suggestedFilename(), text: Buffer.concat(await (await download.createReadStream()).toArray()).toString() };
}

/** The two links of Share. */
export async function share() {
  await click("Share");
  await page.getByRole("dialog").waitFor();
  const links = { text: await page.locator("#text-link").inputValue(), challenge: await page.locator("#challenge-link").inputValue() };
  await click("Close");
  return links;
}

export async function drag(id, down, across) {
  const block = page.locator(`.board .block[data-id="${id}"]`);
  await block.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await block.boundingBox();
  const cell = await block.evaluate((it) => 40 * it.ownerSVGElement.getScreenCTM().a);
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + across * cell, y + height / 2 + down * cell, { steps: 6 });
  await page.mouse.up();
}
