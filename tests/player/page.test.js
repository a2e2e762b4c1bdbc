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

async function open(listing, input, options = {}) {
  page = await browser.newPage({ reducedMotion: "reduce", viewport: { width: 800, height: 900 }, ...options });
  page.setDefaultTimeout(20_000);
  faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => faults.push(`fetched ${request.url()}`));
  await page.setContent(slidec(`solve --format html ${listing}`, input));
}

const see = (words) => page.getByText(words).first().waitFor();
const click = (name) => page.getByRole("button", { name, exact: true }).click();
const block = (id) => page.locator(`.block[data-id="${id}"]`);

/** Where a block's name is, and the size of a cell. */
async function locate(id) {
  const { x, y, width, height } = await block(id).locator(".name").first().boundingBox();
  const cell = await block(id).evaluate((it) => 40 * it.ownerSVGElement.getScreenCTM().a);
  return { x: x + width / 2, y: y + height / 2, cell };
}

async function drag(id, down, across) {
  const { x, y, cell } = await locate(id);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + across * cell, y + down * cell, { steps: 6 });
  await page.mouse.up();
}

const lanes = `puzzle "Lanes"
board {
  A A b .
  . . b .
  . . . .
  # . . .
}
lengthwise all
moves straight
target A at right`;

it("plays Klotski to the end", async () => {
  await open("--metric finger examples/klotski.slide");
  await see("Fewest left: 81.");
  await page.getByLabel("Speed").selectOption("10");
  await click("Play");
  await see("Solved in 81 finger moves.");
  await click("Previous");
  await see("80 finger moves played. Fewest left: 1.");
  await page.getByLabel("Move", { exact: true }).fill("30");
  await see("Fewest left: 51.");
});

it("follows legal drags, and goes back to the solution", async () => {
  await open("-", lanes);
  await drag("b", 2, 0);
  await drag("A", 0, 2);
  await see("Solved in 2 straight moves.");
  await drag("A", 0, -1);
  await click("Back to the solution");
  await see("0 straight moves played. Fewest left: 2.");
});

it("refuses drags into a block, off the board and across an axis", async () => {
  await open("-", lanes);
  const start = await locate("A");
  for (const [down, across, way] of [[0, 1, "right"], [0, -1, "left"], [1, 0, "down"]]) {
    await page.locator(".player").press("Home");
    await see("0 straight moves played.");
    await drag("A", down, across);
    await see(`A cannot go ${way}: `);
    assert.deepEqual(await locate("A"), start);
  }
});

it("drags a block out through its own exit only, and brings it back", async () => {
  await open("-", "board { A . / B . }\nexit A at right 1\nexit B at left 2\ntarget all out\nmoves finger");
  await drag("A", 0, -1);
  await see("A cannot go left: it is at the left edge, and not within an exit of its own.");
  await drag("A", 0, 2);
  await page.locator('.block.out[data-id="A"]').waitFor();
  await click("Previous");
  await page.locator('.block:not(.out)[data-id="A"]').waitFor();
  await drag("A", 0, 2);
  await drag("B", 0, -1);
  await see("Solved in 2 finger moves.");
});

it("glides all the way on a short drag, stops at a fence, and names a dead end", async () => {
  await open("-", "board { . A . . . . }\nglide A\nfence right of 1, 5\nexit A at left\ntarget A at 1, 5");
  await drag("A", 0, 1);
  await see("Solved in 1 unit move.");
  await drag("A", 0, -1);
  await see("dead end");
});

it("is worked by the keyboard", async () => {
  await open("-", lanes);
  await see("Fewest left: 2.");
  await page.locator(".player").press("ArrowRight");
  await see("1 straight move played.");
  for (const key of ["b", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await see("Solved in 2 straight moves.");
});

it("keeps to the plan through a move that is played step by step", async () => {
  await open("-", lanes.replace("A A b .\n  . . b .", ". . b .\n  A A b ."));
  await see("Fewest left: 2.");
  for (const key of ["b", "ArrowDown"]) await page.locator(".player").press(key);
  await see("1 straight move played. Fewest left: 1, after this move.");
  await see("Under way: Slide the tall block b");
  await click("Next");
  await see("1 straight move played. Fewest left: 1.");
});

it("claims no fewest where going on with the last move may beat the solution", async () => {
  await open("-", "board { A . . / # # # / B . . }\nmoves finger\ntarget A at right and B at right");
  const first = /Next: .* ([AB]) /.exec(await page.getByText("Next: ").textContent())[1];
  const second = first === "A" ? "B" : "A";
  // The solution takes two more moves from here, but one would do after this one.
  await drag(second, 0, 1);
  await drag(second, 0, -1);
  assert.equal(await page.locator(".status").textContent(), "1 finger move played. 2 to go.");
  await click("Next");
  await see("2 finger moves played. Fewest left: 1.");
});

it("counts in the file's metric where there is no target", async () => {
  await open("-", "board { A . . }\nmoves straight\nallow no-target");
  await drag("A", 0, 2);
  await see("1 straight move played.");
});

it("is worked by touch", async () => {
  await open("-", lanes, { hasTouch: true });
  await see("Fewest left: 2.");
  const { x, y, cell } = await locate("b");
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x, y });
  for (const cells of [0.5, 1, 2]) await touch("touchMove", { x, y: y + cells * cell });
  await touch("touchEnd");
  await see("1 straight move played.");
});

it("names the stage, and marks locked tiles and those being placed", async () => {
  await open("--method fringe -", slidec("scramble --rows 4 --columns 4 --seed 1"));
  const ids = (selector) => page.locator(selector).evaluateAll((all) => all.map((it) => it.dataset.id));
  await see(/^Stage 1 of \d+, finishing row 1: place 1$/);
  assert.deepEqual([await ids(".locked"), await ids(".placing")], [[], ["1"]]);
  await click("Next stage");
  await see(/^Stage 2 of \d+, finishing row 1: place 2$/);
  assert.deepEqual([await ids(".locked"), await ids(".placing")], [["1"], ["2"]]);
  await page.keyboard.press("End");
  await see("Solved in");
});

it("keeps an author's text as text, in a collection with an index", async () => {
  const words = "</script><img src=x> a|b ]]> <!-- &amp;";
  const puzzle = (board) => `puzzle "${words} ${board}"\nnote "${words}"\nboard { ${board} }\ntarget & at right\n`;
  await open("-", puzzle("* & .") + puzzle("* & . ."));
  await page.getByRole("link", { name: `${words} * & . .` }).click();
  const section = page.locator(":target");
  assert.equal(await section.locator("h2").textContent(), `${words} * & . .`);
  await section.getByText(words, { exact: true }).waitFor();
  await section.getByRole("button", { name: "Next", exact: true }).waitFor();
  assert.deepEqual(await section.locator(".board .name").allTextContents(), ["*", "&"]);
  assert.equal(await page.locator("img").count(), 0);
});

it("brings back the solution, its words and its stages when a wrong move is taken back", async () => {
  await open("--method fringe -", "board { 1 2 3 / 4 . 5 / 7 8 6 }\ntarget ordered");
  await see(/^Stage \d+ of/);
  const shown = () => page.locator(".status, .stage, .next-move").allTextContents();
  const atStart = await shown();
  await drag("2", 1, 0);
  assert.deepEqual(await shown(), ["1 unit move played.", "", ""]);
  await click("Previous");
  assert.deepEqual(await shown(), atStart);

  await drag("2", 1, 0);
  await drag("2", -1, 0);
  assert.deepEqual((await shown()).slice(1), atStart.slice(1));
  await page.keyboard.press("End");
  await see("Solved in 4 unit moves.");
});

it("takes back only the last drag of a finger move", async () => {
  await open("-", "board { A . . / . . . }\nmoves finger\ntarget A at 1, 3");
  await drag("A", 0, 1);
  const afterGoodDrag = await locate("A");
  await drag("A", 1, 0);
  await click("Previous");
  assert.deepEqual(await locate("A"), afterGoodDrag);
  await click("Next");
  await see("Solved in 1 finger move.");
});

it("plays the push of a whole line that a hint in multi names", async () => {
  await open("-", "board { . 1 2 / 3 4 5 }\nmoves multi\ntarget { 1 2 _ / 3 4 5 }");
  await see("Fewest left: 1.");
  await drag("2", 0, -1);
  await see("Solved in 1 multi move.");
});

it("keeps the count of a win when blocks move afterwards", async () => {
  await open("-", "board { A . / b . }\ntarget A at right");
  await drag("A", 0, 1);
  await drag("b", 0, 1);
  assert.equal(await page.locator(".status").textContent(), "Solved in 1 unit move.");
});

it("says where the words of a long solution stop", async () => {
  await open("--method layers -", slidec("scramble --rows 24 --columns 24 --seed 1"));
  await see(/Only the first 20000 of the \d+ moves are given in words/);
  await page.getByLabel("Move", { exact: true }).fill("20001");
  await see("too long for its later moves to be given in words");
});

it("gives the keys to the puzzle of an index link, on a phone, and leads back", async () => {
  const puzzle = (number) => `puzzle "Number ${number}"\nboard { A ${". ".repeat(number)}}\ntarget A at right\n`;
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  await open("-", Array.from({ length: 12 }, (_, index) => puzzle(index + 1)).join(""), phone);
  const link = page.getByRole("link", { name: "Number 12" });
  await link.click();
  await page.locator("#puzzle-12 .player:focus").waitFor();
  await page.keyboard.press("ArrowRight");
  await see("1 unit move played. Fewest left: 11.");
  const { y } = await page.locator("#puzzle-12").boundingBox();
  assert.ok(Math.abs(y) < 40, `the puzzle begins ${y} pixels from the top`);
  await page.locator("#puzzle-12").getByRole("link", { name: "Back to the index" }).click();
  const entry = await link.boundingBox();
  assert.ok(entry.y >= -1 && entry.y < 640);
});

it("prints the start, without controls or an outline, whatever has been played", async () => {
  await open("-", lanes);
  await see("Fewest left: 2.");
  const printed = async () => {
    await page.emulateMedia({ media: "print" });
    const picture = await page.screenshot();
    assert.equal(await page.locator("input:visible, button:visible, select:visible").count(), 0);
    await page.emulateMedia({ media: "screen" });
    return picture;
  };
  const fresh = await printed();
  await page.locator(".player").press("ArrowRight");
  await page.keyboard.press("b");
  await see("1 straight move played.");
  assert.ok(fresh.equals(await printed()));
});

const waits = `board { A B . / K . . }
hide C in B
exit K at left 2
exit B at top 2 when odd out
exit A C at right 1
lock A until any 2 out
target all out
moves finger`;

it("says why a move is refused, and shows locks, doors and layers as they change", async () => {
  await open("-", waits);
  const signs = () => page.locator(".sign:not(.open) .wait").allTextContents();
  const opacity = (id) => block(id).evaluate((it) => it.ownerDocument.defaultView.getComputedStyle(it).opacity);
  assert.deepEqual([await signs(), await opacity("C")], [["odd", "2"], "0"]);
  await drag("A", 1, 0);
  await see("A cannot go down: it is locked until 2 blocks have left.");
  await drag("B", -1, 0);
  await see("B cannot go up: its exit is closed until an odd number of blocks have left.");
  await drag("K", 0, -1);
  assert.deepEqual(await signs(), ["1"]);
  await drag("B", -1, 0);
  assert.deepEqual([await signs(), await opacity("B"), await opacity("C")], [["odd"], "0", "1"]);
  await click("Previous");
  assert.deepEqual([await signs(), await opacity("B"), await opacity("C")], [["1"], "1", "0"]);
  await drag("B", -1, 0);
  await drag("C", 0, 2);
  await drag("A", 0, 3);
  await see("Solved in 4 finger moves.");
});

/** Only a `level-3` lists its steps. The other examples have no gliders. */
const stepsOf = ({ steps, slides }) =>
  steps?.map(({ shifts }) => shifts[0]) ?? slides.flatMap((it) => Array(it.distance + Number(it.leaves ?? false)).fill(it));

it("lets each example of the phone rules be played to its end by dragging", async () => {
  const levels = slidec("export examples/phone-rules.slide").trim().split("\n").map(JSON.parse);
  await open("examples/phone-rules.slide");
  for (const [index, { solution }] of levels.entries()) {
    const player = page.locator(".player").nth(index);
    await player.scrollIntoViewIfNeeded();
    await player.locator(".status").waitFor();
    for (const { block: id, direction } of stepsOf(solution)) {
      const piece = player.locator(`.block[data-id="${id}"] .name`).first();
      const { x, y, width, height } = await piece.boundingBox();
      const cell = await piece.evaluate((it) => 40 * it.ownerSVGElement.getScreenCTM().a);
      const [down, across] = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] }[direction];
      await page.mouse.move(x + width / 2, y + height / 2);
      await page.mouse.down();
      await page.mouse.move(x + width / 2 + across * cell, y + height / 2 + down * cell, { steps: 2 });
      await page.mouse.up();
    }
    assert.match(await player.locator(".status").textContent(), new RegExp(`^Solved in ${solution.length} `));
  }
});

const KEYS = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight" };
const OFFSETS = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

for (const [name, hasOneChoice] of [["Storeroom", true], ["Hooked"], ["Tray", true], ["Rings"], ["Ledges"]]) {
  const puzzle = `examples/group-rules.slide --puzzle ${name}`;
  const play = async (makeStep) => {
    const { solution } = JSON.parse(slidec(`export ${puzzle}`));
    await open(puzzle);
    await see(`Fewest left: ${solution.length}.`);
    for (const { notation, shifts } of solution.steps) await makeStep(notation.at(-1), shifts[0].block);
    await see(`Solved in ${solution.length} unit moves.`);
  };

  it(`lets ${name} be played to its end by dragging`, () => play((letter, id) => drag(id, ...OFFSETS[letter])));
  if (!hasOneChoice) continue;
  it(`lets ${name} be played with the arrow keys`, () => play((letter) => page.locator(".player").press(KEYS[letter])));
  it(`lets ${name} be played by swipes`, () =>
    play(async (letter) => {
      const { x, y } = await page.locator(".board").boundingBox();
      await page.mouse.move(x + 50, y + 50);
      await page.mouse.down();
      await page.mouse.move(x + 50 + 45 * OFFSETS[letter][1], y + 50 + 45 * OFFSETS[letter][0], { steps: 2 });
      await page.mouse.up();
    }));
}

const boxes = "board { @ . $ . . }\npassive $\npush @\nmoves pushes\ntarget $ at right";

it("counts no push for a walk, and takes a whole push back", async () => {
  await open("-", boxes);
  await see("0 pushes played. Fewest left: 2.");
  await page.locator(".player").press("ArrowRight");
  await see("0 pushes played. Fewest left: 2.");
  await page.locator(".player").press("n");
  await see("1 push played. Fewest left: 1.");
  await page.locator(".player").press("n");
  await see("Solved in 2 pushes.");
  await page.locator(".player").press("p");
  await see("1 push played. Fewest left: 1.");
});

it("does not pull a box back when a drag turns round", async () => {
  await open("-", boxes);
  const { x, y, cell } = await locate("@");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 2 * cell, y, { steps: 4 });
  await page.mouse.move(x, y, { steps: 4 });
  await page.mouse.up();
  await see("1 push played.");
});

it("shows a fall and a match after the step that causes them", async () => {
  const text = "board { a . . / # . a }\ntiles all\nhorizontal all\nfall all\nmatch all\ntarget all out";
  await open("-", text, { reducedMotion: "no-preference" });
  const frames = await page.getByRole("button", { name: "Next", exact: true }).evaluate((next) => {
    next.click();
    return next.ownerDocument.querySelector('.block[data-id="a.1"]').getAnimations().at(-1).effect.getKeyframes();
  });
  const states = frames.map(({ transform, opacity }) => `${transform} ${opacity}`);
  const [start, moved, fallen] = ["0px, 0px", "40px, 0px", "40px, 40px"].map((it) => `translate(${it})`);
  assert.deepEqual([...new Set(states)], [`${start} 1`, `${moved} 1`, `${fallen} 1`, `${fallen} 0`]);
});
