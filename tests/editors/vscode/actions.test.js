import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Workbench } from "./workbench.js";

const file = "actions.slide";
const text = `puzzle "Row"
board {
  A . .
}
target A at right

puzzle "Vast"
board { AAbcde / AAfghi / jklmno / pqrstu / vwxyzB / CDE... }
labeled all
target E at 6, 4
`;
const menu = ".action-widget .monaco-list-row";
const refusal = ".monaco-editor-overlaymessage";

// VS Code updates its light bulb 250 ms after a cursor move, or after 750 ms if a menu came before.
describe("code actions, amid the light bulb's updates", () => {
  const workbench = new Workbench();
  const press = (key) => workbench.page.keyboard.press(key);

  before(() => workbench.startEditing(file, text));
  after(() => workbench.close());

  it("opens the menu however long after a cursor move", async () => {
    for (const line of [3, 6, 8]) {
      for (const delay of [0, 100, 200, 240, 600, 700, 740]) {
        await workbench.goTo(line);
        await sleep(delay);
        await press("Control+.");
        const answer = await workbench.see(`${menu}, ${refusal}`);
        assert.doesNotMatch(await answer.textContent(), /No code actions/, `line ${line}, ${delay} ms`);
        await press("Escape");
        await answer.waitFor({ state: "hidden" });
      }
    }
  });

  it("runs an action that was chosen just before an update", async () => {
    await workbench.goTo(1);
    await press("Control+.");
    await workbench.see(menu);
    await workbench.whileSlidecIsPaused(async () => {
      await workbench.chooseCodeAction("hardest arrangement");
      for (const key of ["ArrowRight", "ArrowRight"]) {
        await press(key);
        await sleep(1000);
      }
    });
    const message = await workbench.see(".notification-toast");
    assert.match(await message.textContent(), /No harder arrangement/);
  });
});
