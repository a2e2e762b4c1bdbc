// Sets pictures into a page, as a notebook does.
import assert from "node:assert/strict";
import { after, before, it } from "node:test";
import { launchChromium } from "./browser.js";
import { slidec } from "./slidec.js";

const PICTURES = ["board { A A . / b . . }\ntarget A at right", "board { X . . / X . y }\ntarget X at right"].map((text) =>
  slidec("render -", text),
);
let browser;

before(async () => {
  browser = await launchChromium();
});
after(() => browser.close());

async function open(html) {
  const page = await browser.newPage({ colorScheme: "dark" });
  await page.setContent(`<!doctype html><style>svg { display: block; }</style>${html}`);
  return page;
}

it("draws a picture after another as it does alone", async () => {
  const [alone, second] = [await open(PICTURES[1]), await open(PICTURES.join(""))];
  const look = (page) => page.locator("svg").last().screenshot();
  assert.ok((await look(second)).equals(await look(alone)));
});

it("leaves the rest of the page as it was", async () => {
  const own = '<p class="name">Text</p><svg><rect class="wall c1 paper"/></svg>';
  const styles = (page) =>
    page.$$eval("p, p + svg, p + svg rect", (elements) =>
      elements.map((element) => {
        const { color, fill, fontFamily, fontWeight } = element.ownerDocument.defaultView.getComputedStyle(element);
        return { color, fill, fontFamily, fontWeight };
      }),
    );
  const paper = async (page) => /\/MediaBox \[.*?\]/.exec((await page.pdf({ preferCSSPageSize: true })).toString("latin1"))[0];
  const [without, beside] = [await open(own), await open(own + PICTURES[0])];
  assert.deepEqual(await styles(beside), await styles(without));
  assert.equal(await paper(beside), await paper(without));
});
