import assert from "node:assert/strict";
import { it } from "node:test";
import { write } from "./browser.js";
import { click, drag, encoded, LANES, link, open, page, see, share, site } from "./site.js";

const TWO = `puzzle "First"\nboard { Z . }\ntarget Z at right\n\npuzzle "Second"\n${LANES}`;

/** The player's line, once it gives the fewest moves left after so many. */
async function status(played) {
  const line = page.locator(".player .status").filter({ hasText: new RegExp(`^${played} .*Fewest left`) });
  return line.innerText();
}

for (const [metric, text, block, across] of [
  ["straight", "board { A . . . / # # # . }\ntarget A at 2, 4", "A", 1],
  ["finger", "board { A . . # / # # . . / # # . B }\ntarget A at 2, 3 and B at 3, 3", "A", 1],
  ["multi", "board { . 1 2 / 3 4 5 }\ntarget { 1 2 5 / 3 4 _ }", "1", -1],
]) {
  it(`counts no new move for the rest of a ${metric} move in a challenge`, async () => {
    await open(link("challenge", `${text}\nmoves ${metric}`));
    await see("Fewest left: 2.");
    await drag(block, 0, across);
    assert.equal(await status(1), `1 ${metric} move played. Fewest left: 1, after this move.`);
  });
}

// Either block may go first, so in one of these the solver's own route begins with the other.
for (const block of ["A", "B"]) {
  const text = "board { A . . . / # # # # / B . . . }\nmoves finger\ntarget A at 1, 3 and B at 3, 3";
  for (const kind of ["challenge", "text"]) {
    it(`goes on with the move of ${block} in the count and the hint of a ${kind}`, async () => {
      await open(link(kind, text));
      await see("Fewest left: 2.");
      await drag(block, 0, 1);
      assert.equal(await status(1), "1 finger move played. Fewest left: 1, after this move.");
      await click("Hint");
      await see(new RegExp(`Hint: .*${block}.*right`));
    });
  }

  it(`plans afresh when a move of ${block} comes back to the plan and can go on`, async () => {
    await open(link("text", text));
    await see("Fewest left: 2.");
    await drag(block, 0, 1);
    await drag(block, 0, -1);
    assert.equal(await status(1), "1 finger move played. Fewest left: 1, after this move.");
    await page.locator(".player").press("End");
    await see("Solved in 2 finger moves.");
  });
}

it("counts the whole of what is left when going on with the move is of no use", async () => {
  await open(link("challenge", "board { A . . / # # # / B . . }\nmoves straight\ntarget A at right"));
  await see("Fewest left: 1.");
  await drag("B", 0, 1);
  assert.equal(await status(1), "1 straight move played. Fewest left: 1.");
});

async function assertRefused(url) {
  await page.goto("about:blank");
  await page.goto(url);
  await page.locator("#title:not(:empty), #problem:not(:empty)").first().waitFor();
  assert.deepEqual([await page.locator("#title").textContent(), await page.locator(".board").count()], ["", 0], url);
  assert.match(await page.locator("#notice").textContent(), /This link is damaged/, url);
  assert.equal((await page.getByLabel("The puzzle's text").textContent()).trim(), "");
}

it("opens nothing from a link that has lost its end", async () => {
  await open();
  await write(page, TWO);
  const { text, challenge } = await share();
  for (const lost of [1, 2, 3, 4, 5, 6, 7, 8, 40]) await assertRefused(challenge.slice(0, -lost));
  await assertRefused(text.slice(0, -1));
  for (const kept of [2, 5, 10]) await assertRefused(challenge.slice(0, site.url.length + kept));
  await page.goto(`${challenge}).`);
  await page.getByRole("heading", { name: "Second" }).waitFor();
});

it("opens the links of release 0.2, and says where one may have lost its end", async () => {
  const old = `${site.url}#challenge=${encoded(TWO)}`;
  await open(`${old}&at=${TWO.length}`);
  await page.getByRole("heading", { name: "Second" }).waitFor();
  await see("Fewest left: 2.");
  assert.equal(await page.locator("#notice").textContent(), "");
  for (const end of ["&at=", "&at", "&a", "&"]) await assertRefused(old + end);
  for (const end of ["&at=1", ""]) {
    await open(old + end);
    await page.getByRole("heading", { name: "First" }).waitFor();
    await see("If it was cut short, another puzzle was meant.");
  }
});
