import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { Workbench } from "./workbench.js";

const file = "shared.slide";
const text = `target A at right

puzzle "First"
board { A . . }

puzzle "Second"
board { . A . . }

puzzle "Own"
board { A . . . . }
target A at 1, 5
`;

describe("edits in a file with defaults", () => {
  const workbench = new Workbench();

  async function rename(place, name) {
    await workbench.goTo(place);
    await workbench.page.keyboard.press("F2");
    const input = await workbench.see(".rename-box input");
    await input.fill(name);
    await input.press("Enter");
  }

  before(() => workbench.startEditing(file, text));
  after(() => workbench.close());

  it("renames a block in a puzzle with its own target, and nowhere else", async () => {
    await rename("10:9", "Q");
    await workbench.see(".tab.dirty");
    await workbench.page.keyboard.press("Control+s");
    await workbench.seeNo(".tab.dirty");
    const expected = text.replace("A . . . .", "Q . . . .").replace("A at 1, 5", "Q at 1, 5");
    assert.equal(readFileSync(join(workbench.folder, file), "utf8"), expected);
  });

  it("says why an action is refused", async () => {
    await workbench.goTo("4:1");
    await workbench.applyCodeAction("Replace the board with the hardest arrangement");
    await workbench.see(".notification-toast", "No harder arrangement of these blocks was found.");
  });

  it("asks before a rename reaches other puzzles", async () => {
    await rename("4:9", "Z");
    await workbench.see(".notification-toast", 'changes 2 puzzles: "First" and "Second"');
    await workbench.see(".bulk-edit-panel");
    assert.equal(await workbench.page.locator(".tab.dirty").count(), 0);
  });
});
