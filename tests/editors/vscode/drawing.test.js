import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { BLOCKS, stroke, TARGET } from "../../player/klotski.js";
import { Workbench } from "./workbench.js";

const file = "empty.slide";
const other = `\npuzzle "Other"\nboard { A . }\ntarget A at right\n`;
const text = `puzzle "Mine"\nboard {\n${"  . . . .\n".repeat(5)}} // Stays\n${other}`;

// Each step goes on from the last, since VS Code takes long to start.
describe("drawing in the preview", () => {
  const workbench = new Workbench();
  let preview;
  const see = (words) => preview.getByText(words).first().waitFor();
  const click = (name) => preview.getByRole("button", { name, exact: true }).click();

  before(async () => {
    workbench.installSlidec("bin");
    workbench.writeFile(file, text);
    await workbench.start(file, { viewport: { width: 1400, height: 1000 } });
    await workbench.see(".codelens-decoration");
    await workbench.runCommand("Slide: Open Preview to the Side");
    preview = workbench.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  });
  after(() => workbench.close());

  it("draws Klotski from an empty board", async () => {
    await preview.getByRole("tab", { name: "Draw" }).click();
    for (const block of BLOCKS) await stroke(preview, workbench.page.mouse, ...block);
    await click("Target");
    await stroke(preview, workbench.page.mouse, ...TARGET);
    await see("116 unit, 90 straight, 81 finger moves");
  });

  it("takes back one gesture, from the drawing or from the text", async () => {
    await workbench.page.keyboard.press("Control+z");
    await see("No target yet");
    assert.equal(await preview.locator(".surface .block").count(), BLOCKS.length);
    await click("Redo");
    await see("81 finger moves");
    await workbench.token("puzzle").click();
    await workbench.page.keyboard.press("Control+z");
    await see("No target yet");
    await workbench.page.keyboard.press("Control+y");
    await see("81 finger moves");
  });

  it("writes the board, and leaves the rest as it was", async () => {
    await workbench.page.keyboard.press("Control+s");
    await workbench.seeNo(".tab.dirty");
    const board = "  B A A C\n  B A A C\n  D F F E\n  D a b E\n  c . . d\n";
    assert.equal(
      readFileSync(join(workbench.folder, file), "utf8"),
      `puzzle "Mine"\nboard {\n${board}} // Stays\ntarget A at 4, 2\n${other}`,
    );
  });

  it("makes it harder, and plays the result", async () => {
    await click("Make it harder");
    const best = preview.locator(".suggestions button").first();
    const [, count] = /(\d+) unit moves/.exec(await best.textContent());
    await best.click();
    await see(`${count} unit, `);
    await preview.getByRole("tab", { name: "Play" }).click();
    await see(`Fewest left: ${count}.`);
  });

  it("offers snippets where a statement begins, and none in a grid", async () => {
    const { keyboard } = workbench.page;
    await workbench.token("puzzle").click();
    await workbench.goTo("3:3");
    await keyboard.press("Control+Space");
    await workbench.see(".suggest-widget", "No suggestions");
    await keyboard.press("Escape");
    await keyboard.press("Control+End");
    await keyboard.type("puzzle-r");
    await workbench.see(".suggest-widget .monaco-list-row", "puzzle-rush-hour");
    await keyboard.press("Tab");
    await workbench.see(".view-line", "Traffic");
  });
});
