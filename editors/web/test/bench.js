// Measures the first load, and the time from an edit of Klotski to its three counts.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { serve } from "../scripts/serve.js";
import { launch, write } from "./browser.js";

const bytes = readdirSync("dist").reduce((sum, file) => sum + gzipSync(readFileSync(`dist/${file}`)).length, 0);
console.log(`first load: ${(bytes / 1e6).toFixed(2)} MB with gzip`);

const [site, browser] = [await serve("dist"), await launch()];
const times = [];
// Findings are cached by a puzzle's meaning, so each try needs a new page.
for (let tries = 0; tries < 9; tries++) {
  const page = await browser.newPage();
  await page.addInitScript(() => localStorage.setItem("slidec.document.a", JSON.stringify({ text: "board { A . }\ntarget A at right" })));
  await page.goto(site.url);
  await page.getByText("Fewest left: 1.").waitFor();
  await page.evaluate(() => {
    window.elapsed = new Promise((resolve) => {
      let began;
      addEventListener("beforeinput", () => (began = performance.now()), true);
      const isShown = () => document.querySelector(".counts")?.textContent === "116 unit, 90 straight, 81 finger moves";
      const options = { childList: true, subtree: true };
      new MutationObserver(() => isShown() && resolve(performance.now() - began)).observe(document.body, options);
    });
  });
  await write(page, "board { ARRB / ARRB / CHHD / CabD / c..d }\ntarget R at 4, 2\n");
  times.push(await page.evaluate(() => window.elapsed));
  await page.close();
}
times.sort((a, b) => a - b);
console.log(`edit to counts: median ${times[4].toFixed(0)} ms, worst ${times[8].toFixed(0)} ms`);
await Promise.all([browser.close(), site.close()]);
