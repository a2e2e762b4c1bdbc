import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { it } from "node:test";
import { BLOCKS, pointOf, stroke as strokeIn, TARGET } from "../../../tests/player/klotski.js";
import { choose, click, drag, LANES, link, open, page, saved, see, site } from "./site.js";

const stroke = (...cells) => strokeIn(page, page.mouse, ...cells);
const headline = (words) => page.locator(".headline").getByText(words).waitFor();
const seeText = (words) => page.waitForFunction((it) => Object.values(localStorage).some((value) => JSON.parse(value).text.includes(it)), words);

async function draw(text, options) {
  await open(link("text", text), options);
  await page.getByRole("tab", { name: "Draw" }).click();
  await page.locator(".surface").waitFor();
}

it("draws Klotski from an empty board, and takes each gesture back", async () => {
  await open();
  await choose("New", "Empty board");
  await headline("No target yet");
  const empty = (await saved()).text;
  for (const block of BLOCKS) await stroke(...block);
  await click("Target");
  await stroke(...TARGET);
  await headline("116 unit, 90 straight, 81 finger moves");
  assert.equal(await page.locator("#problems li").count(), 0);
  for (let left = BLOCKS.length; left >= 0; left--) {
    await click("Undo edit");
    await page.waitForFunction((count) => document.querySelectorAll(".surface .block").length === count, left);
  }
  assert.equal((await saved()).text, empty);
  await click("Redo");
  await page.locator(".surface .block").waitFor();
});

it("has a tool for each part of a board, and says why a gesture cannot be made", async () => {
  await draw("// Mine\nboard {\n  A . . .\n  . . . .\n  . . . .\n}\n");
  for (const [tool, cells, words] of [
    ["Shape", [[0, 2], [0, 3], [1, 3]], "A . B B\n  . . . B"],
    ["Wall", [[2, 0], [2, 1]], "# # . ."],
    ["Wall", [[2, 1]], "# . . ."],
    ["Gate", [[2, 1]], "# - . ."],
    ["Hole", [[1, 1]], "hole at 2, 2"],
    ["Rough", [[2, 3]], "stop at 3, 4"],
    ["Fence", [[0.5, 0]], "fence below 1, 1"],
    ["Exit", [[0, 4], [1, 4]], "exit all at right 1..2"],
    ["Erase", [[0.5, 0]], "stop at 3, 4\nexit"],
    ["Exit", [[-1, 0]], "exit all at top 1"],
    ["Erase", [[0, 4]], "stop at 3, 4\nexit all at top 1\n"],
    ["Block", [[0, 0], [1, 0]], ". . B B\n  A . . B"],
    ["Erase", [[0, 3]], ". . . .\n  A . . ."],
  ]) {
    await click(tool);
    await stroke(...cells);
    await seeText(words);
  }
  await click("Block");
  await stroke([1, 0], [2, 0]);
  await see("There is no room for it there.");
  await page.getByLabel("Colour", { exact: true }).selectOption("red");
  await page.getByLabel("Slides").selectOption("vertical");
  await click("Add a column at the left");
  await click("Copy");
  await seeText("// Mine\nboard {\n  . a . . .\n  . A . . .\n  . # - . .\n}");
  assert.match((await saved()).text, /^colour red A a$[^]*^vertical A a$/m);
});

it("changes only the puzzle that is picked, and updates its claim at a click", async () => {
  const first = `puzzle "First"\n${LANES}`;
  await draw(`${first}puzzle "Second"\n${LANES}expect 2 // Proved\n`);
  await page.getByLabel("Puzzle", { exact: true }).selectOption("2. Second");
  await page.getByRole("heading", { name: "Second" }).waitFor();
  await stroke([0, 2], [2, 2]);
  await headline("1 straight move");
  await click("Update the claims");
  await seeText("expect 1 // Proved");
  assert.ok((await saved()).text.startsWith(first));
});

it("begins another puzzle with the first tool and no selection, and renames it", async () => {
  await draw(LANES);
  await stroke([0, 0]);
  await click("Erase");
  await choose("New", "Cars");
  await see("Click a block to change it");
  await stroke([5, 0], [5, 1]);
  await see("Block B");
  await page.getByLabel("Name", { exact: true }).fill("Crescent 1");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Crescent 1" }).waitFor();
});

it("makes a level harder by the count that it promised", async () => {
  await draw(LANES);
  await click("Make it harder");
  const best = page.locator(".suggestions button").first();
  const [count] = /\d+ straight moves/.exec(await best.textContent());
  assert.ok(Number.parseInt(count) > 2);
  await best.click();
  await headline(count);
});

it("makes the played position the board", async () => {
  await open(link("text", `${LANES}expect 2\n`));
  await see("Fewest left: 2.");
  await drag("b", 2, 0);
  await click("Start from here");
  await see("0 straight moves played. Fewest left: 1.");
  await seeText("A A . .\n  . . . .\n  . . b .\n  . . b .");
  await click("Update the claims");
  await seeText("expect 1");
});

it("draws by keyboard alone", async () => {
  await open(link("text", "board { . . . / . . . }\n"));
  await page.locator(".player").waitFor();
  const keys = "e Space ArrowRight Space r 3 ArrowLeft Space ArrowRight ArrowRight Space 1 ArrowLeft Enter Control+z";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  await headline("2 unit, 1 straight");
  await page.keyboard.press("e");
  await see("Fewest left: 2.");
  assert.equal((await saved()).text, "board { A . . / A . . }\ntarget A at 1, 3\n");
});

it("draws by touch, and does not scroll the page", async () => {
  await draw("board { . . . / . . . / . . . }\n", { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true });
  const [picture, screen] = [page.locator(".surface svg"), await page.context().newCDPSession(page)];
  await picture.scrollIntoViewIfNeeded();
  const [box, viewBox] = [await picture.boundingBox(), await picture.getAttribute("viewBox")];
  for (const [type, cell] of [["touchStart", [2, 0]], ["touchMove", [1, 0]], ["touchMove", [0, 0]], ["touchEnd"]]) {
    const [x, y] = pointOf(box, viewBox, cell ?? [0, 0]);
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: cell ? [{ x, y }] : [] });
  }
  await seeText("A . . / A . . / A . .");
  assert.deepEqual(await picture.boundingBox(), box);
});

it("gives a block one colour in the text and on the board", async () => {
  await draw("board { A B . }\ncolour purple B\n");
  await page.locator(".token-block").first().waitFor();
  const colours = (selector, property) => page.locator(selector).evaluateAll((all, name) => all.slice(0, 2).map((it) => getComputedStyle(it)[name]), property);
  assert.deepEqual(await colours(".token-block", "backgroundColor"), await colours(".surface .piece", "fill"));
});

it("has templates without a problem, and a picture of each example", async () => {
  await open(site.url);
  await click("Gallery");
  await page.locator("#gallery-shelf .picture").nth(readdirSync("../../examples").length - 1).waitFor();
  await click("Close");
  for (const index of readdirSync("templates").keys()) {
    await click("New");
    await page.locator("#new-shelf button").nth(index).click();
    await page.locator(".surface").waitFor();
    await (index === 0 ? headline("No target yet") : page.locator(".counts").waitFor());
    assert.deepEqual(await page.locator("#problems li").filter({ hasNotText: "has no target" }).allTextContents(), []);
  }
});
