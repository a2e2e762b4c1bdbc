import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { slidec } from "./paths.js";
import { Workbench } from "./workbench.js";

const file = "yard.slide";
const title = "</script><b>Yard</b>";
const others = Array.from(
  { length: 21 },
  (_, index) => `puzzle "Row ${index}"\nboard { A${".".repeat(index + 1)} }\ntarget A at right\n`,
);
const text = `puzzle "${title}"
board {
  A . .
  . . *
}
moves unit
target A at 1, 3

puzzle "Eight"
board {
  4 1 3
  7 2 6
  . 5 8
}
target ordered

puzzle "Broken"
puzzle "Stuck"
board { a b . }
target { . b a }
expect unsolvable
${others.join("")}`;

// Each step goes on from the last, since VS Code takes long to start.
describe("the preview", () => {
  const workbench = new Workbench();
  let preview;
  const see = (words) => preview.getByText(words).first().waitFor();

  async function goToLine(line) {
    await workbench.token("puzzle").click();
    await workbench.page.keyboard.press("Control+Home");
    for (let at = 1; at < line; at++) await workbench.page.keyboard.press("ArrowDown");
    await workbench.page.keyboard.press("End");
  }

  before(async () => {
    workbench.installSlidec("bin");
    workbench.writeFile(file, text);
    await workbench.start(file, { viewport: { width: 1400, height: 900 } });
    await workbench.see(".codelens-decoration");
    await workbench.runCommand("Slide: Open Preview to the Side");
    preview = workbench.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  });
  after(() => workbench.close());

  it("shows the puzzle, with its title as text", async () => {
    await see("Fewest left: 2.");
    assert.equal(await preview.locator("h2").textContent(), title);
    assert.equal(await preview.locator(".block[data-id='*']").count(), 1);
  });

  it("runs no script but its own", async () => {
    const hasRun = await preview.locator("body").evaluate((body) => {
      body.insertAdjacentHTML("beforeend", "<i onclick='this.title = 1'></i>");
      body.lastChild.click();
      return body.lastChild.title !== "";
    });
    assert.equal(hasRun, false);
    const policy = await preview.locator("meta[http-equiv]").getAttribute("content");
    assert.match(policy, /^default-src 'none'/);
    // The player's rules are WebAssembly, and this source allows no JavaScript.
    assert.doesNotMatch(policy.replace("'wasm-unsafe-eval'", ""), /unsafe|http|\*/);
  });

  it("follows the text, and keeps the board through an error", async () => {
    await goToLine(7);
    await workbench.page.keyboard.press("Backspace");
    await preview.locator(".problem").waitFor();
    assert.equal(await preview.locator("[inert] .board").count(), 1);
    await workbench.page.keyboard.type("2");
    await see("Fewest left: 1.");
  });

  it("plans afresh when the user takes over", async () => {
    const { x, y, width, height } = await preview.locator(".block[data-id=A]").boundingBox();
    const { mouse } = workbench.page;
    await mouse.move(x + width / 2, y + height / 2);
    await mouse.down();
    await mouse.move(x + width / 2, y + 1.6 * height, { steps: 5 });
    await mouse.up();
    await see("1 unit move played. Fewest left: 2.");
  });

  it("inserts the moves as a solution that checks", async () => {
    await preview.getByRole("button", { name: "Insert as a solution" }).dblclick();
    await see("The solution was inserted.");
    await workbench.see(".view-line", /solution.*A:D/);
    await see("1 unit move played.");
    await goToLine(1);
    await workbench.page.keyboard.press("Control+s");
    await workbench.seeNo(".tab.dirty");
    const path = join(workbench.folder, file);
    assert.match(readFileSync(path, "utf8"), /solution.*A:D/);
    assert.equal(spawnSync(slidec, ["check", path, "--puzzle", title]).status, 0);
  });

  it("does not insert the same solution twice", async () => {
    await preview.getByRole("button", { name: "Insert as a solution" }).click();
    await see("The file already has this solution.");
    assert.equal(await workbench.page.locator(".tab.dirty, .notification-toast").count(), 0);
  });

  it("follows the cursor, and teaches by another method", async () => {
    await goToLine(13);
    await see("Fewest left: 6.");
    await preview.getByLabel("Method").selectOption("layers");
    await see(/^Stage \d+ of/);
    await see(/to go\. Fewest left: 6\.|played\. Fewest left: 6\./);
    assert.ok((await preview.locator(".placing").count()) > 0);
  });

  it("shows the map, and the outline of the stages", async () => {
    await preview.getByRole("button", { name: "Map" }).click();
    await see("This position is 6 unit moves from the target.");
    assert.ok((await preview.locator(".drawing svg").boundingBox()).height > 50);
    await preview.getByText("Outline of the").click();
    await preview.locator(".outline .picture").first().waitFor();
  });

  it("shows no board for a broken puzzle, and keeps the moves of the others", async () => {
    await goToLine(18);
    await see("has no board");
    assert.equal(await preview.locator(".board").count(), 0);
    await goToLine(1);
    await see("1 unit move played.");
  });

  it("keeps the moves however many puzzles the cursor passes", async () => {
    await goToLine(20);
    for (const index of others.keys()) {
      for (let line = 0; line < 3; line++) await workbench.page.keyboard.press("ArrowDown");
      await preview.getByText(`Row ${index}`, { exact: true }).waitFor();
    }
    await workbench.page.keyboard.press("Control+Home");
    await see("1 unit move played.");
  });

  it("inserts nothing where there is no plan", async () => {
    await goToLine(20);
    await see("The target cannot be reached.");
    await preview.getByRole("button", { name: "Insert as a solution" }).click();
    await see("These moves do not reach the target");
    assert.equal(await workbench.page.locator(".tab.dirty").count(), 0);
  });

  it("plans and inserts after the file's tab is closed", async () => {
    await goToLine(13);
    await see("Fewest left: 6.");
    await workbench.runCommand("View: Close Editor");
    await workbench.seeNo(".view-line");
    await preview.getByLabel("Method").selectOption("optimal");
    await preview.getByText(/^Stage \d+ of/).waitFor({ state: "hidden" });
    await see("Fewest left: 6.");
    await preview.getByRole("button", { name: "Insert as a solution" }).click();
    await see("The solution was inserted.");
    await workbench.see(".tab.dirty", file);
    await workbench.runCommand("File: Save All Files");
    await workbench.seeNo(".tab.dirty");
    const saved = readFileSync(join(workbench.folder, file), "utf8");
    assert.match(saved, /target ordered\nsolution unit \{/);
  });
});
