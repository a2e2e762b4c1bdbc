import assert from "node:assert/strict";
import { after, afterEach, before, it } from "node:test";
import { launchChromium } from "./browser.js";
import { slidec } from "./slidec.js";

let browser;
let page;
let faults;

before(async () => {
  browser = await launchChromium();
});
afterEach(async () => {
  await page.close();
  assert.deepEqual(faults, []);
});
after(() => browser.close());

async function open(arguments_, input, changed = (html) => html) {
  page = await browser.newPage({ reducedMotion: "reduce", viewport: { width: 1300, height: 1500 } });
  faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  await page.setContent(changed(slidec(`analyze --format html ${arguments_}`, input)));
}

const see = (words) => page.getByText(words).first().waitFor();
const click = (name) => page.getByRole("button", { name }).click();

async function marker() {
  const { x, y, width, height } = await page.locator(".here").boundingBox();
  return [x + width / 2, y + height / 2];
}

it("follows play, shows the state that is pointed at, and goes there and back", async () => {
  await open("--metric finger examples/klotski.slide");
  await see("This position is 81 finger moves from the target.");
  const start = await marker();
  await click("bring R down to row 3");
  const middle = await marker();
  assert.notDeepEqual(middle, start);
  await page.locator(".player").press("End");
  await see("This position is solved.");

  await page.mouse.move(...middle);
  const outlook = await page.locator(".peek").evaluate((it) => it.lastChild.textContent);
  assert.equal(await page.locator(".peek .picture .name").count(), 10);
  await page.mouse.click(...middle);
  await see(`This position is ${outlook}.`);
  assert.ok(Math.hypot(...(await marker()).map((it, axis) => it - middle[axis])) < 3);
  await click("Back to where I was");
  await see("Solved in 81 finger moves.");
});

it("leads on to the target from off the solution", async () => {
  await open("-", "board { 4 1 2 / 5 . 3 }\ntarget ordered");
  await page.locator('.block[data-id="3"]').click();
  await see("1 unit move played. 6 to go.");
  await page.locator(".player").press("End");
  await see("Solved in 7 unit moves.");
});

it("keeps the game in its place under a zoom", async () => {
  await open("-", "board { 4 1 2 / 5 . 3 }\ntarget ordered");
  const [place, whole] = [await marker(), await page.locator(".drawing svg").getAttribute("viewBox")];
  await click("Zoom in");
  await page.locator(`.drawing svg:not([viewBox="${whole}"])`).waitFor();
  assert.ok(Math.hypot(...(await marker()).map((it, axis) => it - place[axis])) < 1);
});

it("tells a dead end", async () => {
  await open("-", "board { . A b . . }\npush A\npassive b\ntarget b at 1, 4");
  for (const key of ["ArrowRight", "ArrowRight"]) await page.locator(".player").press(key);
  await see("This position is a dead end.");
});

it("tells apart two states that have one hash", async () => {
  const withClash = (html) => {
    const [, hashes] = /hashes(?:"|&#34;|&quot;):(?:"|&#34;|&quot;)([\w+/=]+)/.exec(html);
    const bytes = Buffer.from(hashes, "base64");
    bytes.copy(bytes, 0, bytes.length - 4);
    return html.replace(hashes, bytes.toString("base64"));
  };
  await open("--metric unit -", "board { A . . . }\ntarget A at right\n", withClash);
  await page.locator(".player").press("End");
  await see("This position is solved.");
});
