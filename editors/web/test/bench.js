// Measures the first load, the time from an edit or a gesture to Klotski's three counts, and "Make it harder".
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { stroke, TARGET } from "../../../tests/player/klotski.js";
import { serve } from "../scripts/serve.js";
import { launch, write } from "./browser.js";

const KLOTSKI = "board { ARRB / ARRB / CHHD / CabD / c..d }\n";
const COUNTS = "116 unit, 90 straight, 81 finger moves";

const files = readdirSync("dist").filter((file) => file !== "docs");
const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(`dist/${file}`)).length, 0);
console.log(`first load: ${(bytes / 1e6).toFixed(2)} MB with gzip`);

const [site, browser] = [await serve("dist"), await launch()];

/** Times `act`, from its last event of one type until an element has some words. */
async function measure(name, text, { event, selector, words }, act) {
  const times = [];
  // Findings are cached by a puzzle's meaning, so each try needs a new page.
  for (let tries = 0; tries < 9; tries++) {
    const page = await browser.newPage();
    await page.addInitScript((it) => localStorage.setItem("slidec.document.a", JSON.stringify({ text: it })), text);
    await page.goto(site.url);
    await page.getByRole("tab", { name: "Draw" }).click();
    await page.locator(".headline", { hasText: /move|target/ }).waitFor();
    const watch = ([type, where, what]) => {
      window.elapsed = new Promise((resolve) => {
        let began;
        addEventListener(type, () => (began = performance.now()), true);
        const isShown = () => document.querySelector(where)?.textContent.includes(what);
        new MutationObserver(() => isShown() && resolve(performance.now() - began)).observe(document.body, { childList: true, subtree: true });
      });
    };
    await page.evaluate(watch, [event, selector, words]);
    await act(page);
    times.push(await page.evaluate(() => window.elapsed));
    await page.close();
  }
  times.sort((a, b) => a - b);
  console.log(`${name}: median ${times[4].toFixed(0)} ms, worst ${times[8].toFixed(0)} ms`);
}

await measure("edit to counts", "board { A . }\ntarget A at right", { event: "beforeinput", selector: ".counts", words: COUNTS }, (page) =>
  write(page, `${KLOTSKI}target R at 4, 2\n`),
);
await measure("gesture to counts", KLOTSKI, { event: "pointerup", selector: ".headline", words: COUNTS }, async (page) => {
  await page.getByRole("button", { name: "Target", exact: true }).click();
  await stroke(page, page.mouse, ...TARGET);
});
const rushHour = readFileSync("../../examples/rush-hour.slide", "utf8");
await measure("make it harder", rushHour, { event: "click", selector: ".suggestions button", words: "moves" }, (page) =>
  page.getByRole("button", { name: "Make it harder" }).click(),
);
await Promise.all([browser.close(), site.close()]);
