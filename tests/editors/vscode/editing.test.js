import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { slidec } from "./paths.js";
import { Workbench } from "./workbench.js";

const file = "corner.slide";
const wrongClaim = `puzzle "Corner"
board {
  A A b
  A A c
  . . .
}
target A at 2, 2
expect unit 1
`;
// The editor draws spaces as no-break spaces.
const counts = /4\sunit,\s4\sstraight,\s4\sfinger/;

// Each step goes on from the last, since VS Code takes long to start.
describe("editing, with slidec in Cargo's bin folder", () => {
  const workbench = new Workbench();
  const path = join(workbench.folder, file);
  const check = () => spawnSync(slidec, ["check", path], { encoding: "utf8" });

  before(async () => {
    workbench.installSlidec(".cargo/bin");
    workbench.writeFile(file, wrongClaim);
    await workbench.start(file);
  });
  after(() => workbench.close());

  it("reports the false claim, as slidec check does", async () => {
    assert.equal(check().status, 1);
    await workbench.see(".squiggly-error");
    await workbench.runCommand("View: Focus Problems");
    await workbench.see(".markers-panel .monaco-list-row", "expectation-failed");
    await workbench.runCommand("View: Toggle Panel Visibility");
  });

  it("shows the counts in a code lens and an inlay hint", async () => {
    await workbench.see(".codelens-decoration", counts);
    await workbench.see(".view-line", counts);
  });

  it("fills touching blocks with different colours", async () => {
    await workbench.see(".cdr[class*=TextEditorDecorationType]");
    assert.equal((await workbench.fillColors()).size, 3);
  });

  it("describes the puzzle on hover", async () => {
    await workbench.token("board").hover();
    await workbench.see(".monaco-hover", /finger/);
  });

  it("corrects the claim with a quick fix", async () => {
    await workbench.runCommand("Go to Next Problem (Error, Warning, Info)");
    await workbench.page.keyboard.press("Escape");
    await workbench.applyCodeAction(/\b4\b/);
    await workbench.seeNo(".squiggly-error");
  });

  it("inserts a solution that checks clean once saved", async () => {
    await workbench.token("board").click();
    await workbench.applyCodeAction("Insert an optimal solution (unit)");
    await workbench.see(".view-line", /^solution/);
    await workbench.see(".tab.dirty");
    await workbench.page.keyboard.press("Control+s");
    await workbench.seeNo(".tab.dirty");

    assert.match(readFileSync(path, "utf8"), /^solution[^{]*\{[^}]*A:/m);
    const { status, stdout, stderr } = check();
    assert.equal(status, 0, stderr);
    assert.doesNotMatch(stdout + stderr, /warning/i);
  });

  it("passes a changed setting to the running server", async () => {
    workbench.setMachineSettings({ "slide.codeLens": false });
    await workbench.seeNo(".codelens-decoration");
    workbench.setMachineSettings({});
    await workbench.see(".codelens-decoration", counts);
  });

  it("serves an untitled document after a restart, and solves it from the code lens", async () => {
    await workbench.runCommand("Slide: Restart Language Server");
    await workbench.runCommand("File: New Untitled Text File");
    await workbench.see(".tab.active", "Untitled");
    await workbench.runCommand("Change Language Mode");
    await workbench.pick("Slide");
    await workbench.page.keyboard.type("board { Z . . }\ntarget Z at right ");

    await (await workbench.see(".codelens-decoration a", "2 unit, 1 straight")).click();
    await workbench.see(".view-line", /^solution.*Z:R/);
  });
});
