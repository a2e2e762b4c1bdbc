import assert from "node:assert/strict";
import { it } from "node:test";
import { write } from "./browser.js";
import { choose, click, LANES, link, open, page, saved, see, site, turnTo } from "./site.js";

const titled = (title) => `puzzle "${title}"\n${LANES}`;
const [MINE, THEIRS] = [titled("Mine"), `${titled("Theirs")}solution straight { b:D2 A:R2 }\n`];

const heading = (name) => page.getByRole("heading", { name }).waitFor();
const editor = () => page.getByLabel("The puzzle's text");
const text = async () => (await saved()).text;
const rows = () => page.locator("#document-list .entry");

async function append(words) {
  await editor().press("Control+End");
  await page.keyboard.insertText(words);
}

/** The names in the list of documents. */
async function names() {
  await click("Documents");
  const found = await rows().evaluateAll((all) => all.map((it) => it.firstChild.textContent));
  await click("Close");
  return found;
}

async function returnTo(name) {
  await click("Documents");
  await rows().filter({ hasText: name }).click();
}

async function openMine(options) {
  const tab = await open(site.url, options);
  await write(page, MINE);
  await heading("Mine");
  return tab;
}

async function shuffle() {
  await click("Learn");
  for (const side of ["Rows", "Columns"]) await page.getByLabel(side, { exact: true }).fill("3");
  const before = await editor().textContent();
  await click("Shuffle");
  await page.waitForFunction((old) => document.querySelector(".cm-content").textContent.replace(old, "").includes("Scramble"), before);
}

async function importText(source) {
  await click("Import");
  await page.getByLabel("A board or a collection").fill(source);
  await click("Import it");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
}

async function openFile(name, content) {
  await page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  await heading(/"(.*)"/.exec(content)[1]);
}

/** Leaves no room in the storage for even one more character. */
function fillStorage() {
  let filler = "";
  for (let size = 1 << 23; size > 0; size >>= 1) {
    try {
      localStorage.setItem("filler", filler + "x".repeat(size));
      filler += "x".repeat(size);
    } catch {
      // A smaller piece may still fit.
    }
  }
}

/** Agrees to every question of the browser's, and returns a list that gets the kind of each. */
function agree() {
  const asked = [];
  page.on("dialog", (dialog) => (asked.push(dialog.type()), dialog.accept()));
  return asked;
}

for (const [source, bring] of Object.entries({
  "an example": () => choose("Gallery", "Exits"),
  "an import": () => importText("[[4,1,2],[5,0,3]]"),
  "a shuffle": shuffle,
  "a file": () => openFile("other.slide", titled("Other")),
  "a link that is edited": async () => {
    await page.goto(link("text", THEIRS));
    await heading("Theirs");
    await append("// Seen\n");
  },
})) {
  it(`keeps both texts after ${source} and a reload`, async () => {
    await openMine();
    await bring();
    const brought = await text();
    assert.notEqual(brought, MINE);
    await page.reload();
    assert.equal(await text(), brought);
    assert.match(await page.evaluate(() => Object.values(localStorage).join()), /Mine/);
    await page.goBack();
    assert.equal(await text(), MINE);
    await open();
    await returnTo("Mine");
    assert.equal(await text(), MINE);
  });
}

it("keeps a text that a second tab begins by replacing, though the first is closed", async () => {
  await (await openMine()).close();
  await open();
  await heading("Mine");
  await write(page, titled("Second"));
  assert.deepEqual(await names(), ["Second", "Mine"]);
  await page.goBack();
  assert.equal(await text(), MINE);
});

it("keeps a text that is replaced or cleared after other edits", async () => {
  await openMine();
  await append("// More\n");
  await write(page, titled("Second"));
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Backspace");
  await page.reload();
  assert.deepEqual(await names(), ["Empty document", "Second", "Mine"]);
});

it("takes what is typed straight after New document", async () => {
  await openMine();
  await click("Documents");
  await click("New document");
  await page.keyboard.type("// A note");
  assert.equal(await text(), "// A note");
});

it("gives each tab its own text when two edit one document", async () => {
  const first = await openMine();
  const second = await open();
  await heading("Mine");
  await append("// Second\n");
  await turnTo(first);
  await append("// First\n");
  for (const [tab, end] of [[second, "// Second\n"], [first, "// First\n"]]) {
    await turnTo(tab);
    await page.reload();
    assert.equal(await text(), MINE + end);
  }
  assert.deepEqual(await names(), ["Mine", "Mine"]);
});

it("keeps the text of a tab that is only left open while another cuts it down", async () => {
  const first = await openMine();
  await open();
  await heading("Mine");
  await editor().press("Control+Shift+k");
  await turnTo(first);
  await see("Another tab has edited this document");
  await page.reload();
  assert.equal(await text(), MINE);
});

it("goes Back from a link to one's own text, and Forward to the link", async () => {
  await openMine();
  await page.goto(link("text", THEIRS));
  await heading("Theirs");
  await page.goBack();
  assert.equal(await text(), MINE);
  await page.goForward();
  await heading("Theirs");
  await click("Undo edit");
  assert.equal(await text(), THEIRS);
  assert.deepEqual(await names(), ["Mine"]);
});

it("shows nothing of a challenge after Back, and hides its text again after Forward", async () => {
  await openMine();
  await page.goto(link("challenge", THEIRS));
  await heading("Theirs");
  await page.goBack();
  await editor().waitFor();
  assert.doesNotMatch(await page.locator("body").innerText(), /Theirs|b:D2/);
  await click("Undo edit");
  assert.doesNotMatch(await text(), /Theirs/);
  await page.goForward();
  await heading("Theirs");
  assert.equal(await editor().isVisible(), false);
});

it("lists no example, shuffle or link until it is edited, and a file or an import once", async () => {
  await open();
  for (const example of ["Exits", "Gate", "Exits"]) await choose("Gallery", example);
  await shuffle();
  await shuffle();
  assert.deepEqual(await names(), []);
  await append("// Hard\n");
  for (const content of [titled("Other"), titled("Changed"), titled("Other")]) await openFile("other.slide", content);
  await click("Documents");
  await click("New document");
  assert.equal(await text(), "");
  assert.deepEqual(await names(), ["other.slide", "other.slide", "Scramble 1"]);
});

it("restores a document that was deleted, and asks before it erases one", async () => {
  await openMine();
  await click("Documents");
  await click("Delete: Mine");
  await page.reload();
  await heading("Klotski");
  await click("Documents");
  await page.getByText("Deleted (1)").click();
  page.once("dialog", (dialog) => dialog.dismiss());
  await click("Erase: Mine");
  await click("Restore: Mine");
  await rows().click();
  assert.equal(await text(), MINE);

  agree();
  await click("Documents");
  await click("Delete: Mine");
  await click("Erase: Mine");
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  assert.ok(await page.evaluate(() => document.querySelector("dialog[open]").contains(document.activeElement)));
});

it("keeps an open document that another tab erases", async () => {
  const first = await openMine();
  await open();
  agree();
  await click("Documents");
  await click("Delete: Mine");
  await click("Erase: Mine");
  await turnTo(first);
  await append("// Still here\n");
  await open();
  assert.equal(await text(), `${MINE}// Still here\n`);
});

it("holds an edit that does not fit over a reload, and stores it once there is room", async () => {
  await openMine();
  await openFile("spare.slide", titled("Spare"));
  await returnTo("Mine");
  await page.evaluate(fillStorage);
  const asked = agree();
  await append("// More\n");
  await see("would lose your work on “Mine”");
  await page.reload();
  assert.deepEqual([await text(), asked], [`${MINE}// More\n`, ["beforeunload"]]);
  await click("Documents");
  await click("Delete: spare.slide");
  await click("Erase: spare.slide");
  assert.equal(await page.locator("#unstored").textContent(), "");
  await open();
  assert.deepEqual([await text(), await names()], [`${MINE}// More\n`, ["Mine"]]);
});

it("holds documents in the tab where the storage is refused", async () => {
  const prepare = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied for this document.", "SecurityError");
      },
    });
  await openMine({ prepare });
  agree();
  await page.reload();
  assert.equal(await text(), MINE);
  await choose("Gallery", "Exits");
  await see("would lose your work on “Mine”");
  await returnTo("Mine");
  assert.equal(await text(), MINE);
  await click("Documents");
  await click("Discard: Mine");
  assert.equal(await page.locator("#unstored").textContent(), "");
});

/** Leaves the storage as release 0.2 did. The page is one of the site's that runs no script. */
async function storeAsRelease(old) {
  await open(`${site.url}player.js`);
  await page.evaluate((it) => localStorage.setItem("slidec.text", it), old);
}

it("carries over the text that release 0.2 stored, even when the first visit is by a link", async () => {
  const old = `// 🚗 "quoted" \\ </script>\n${MINE}`;
  await storeAsRelease(old);
  await page.goto(link("text", THEIRS));
  await heading("Theirs");
  await append("// Seen\n");
  await open();
  assert.deepEqual(await names(), ["Theirs", "Mine"]);
  await returnTo("Mine");
  assert.equal(await text(), old);
});

it("carries over a text of release 0.2 that does not fit twice", async () => {
  const old = `${MINE}// ${"long ".repeat(2000)}\n`;
  await storeAsRelease(old);
  await page.evaluate(() => localStorage.setItem("room", "x".repeat(500)));
  await page.evaluate(fillStorage);
  await page.evaluate(() => localStorage.removeItem("room"));
  await open();
  assert.deepEqual([await text(), await names(), await page.locator("#unstored").textContent()], [old, ["Mine"], ""]);
});

it("opens a text of release 0.2 whole, and leaves it stored, where there is no room to carry it over", async () => {
  await storeAsRelease(MINE);
  await page.evaluate(fillStorage);
  await open();
  assert.equal(await text(), MINE);
  agree();
  await page.reload();
  assert.deepEqual([await text(), await names()], [MINE, ["Mine"]]);
  assert.equal(await page.evaluate(() => localStorage.getItem("slidec.text")), MINE);
});

it("saves each document under a name of its own", async () => {
  await open();
  await openFile("other.txt", titled("Other"));
  await choose("Gallery", "Klotski");
  assert.equal((await saved()).name, "klotski.slide");
  await write(page, titled("Über / den Fluß?"));
  assert.equal((await saved()).name, "über-den-fluß.slide");
  await write(page, LANES);
  assert.equal((await saved()).name, "puzzle.slide");
  await page.reload();
  await returnTo("other.slide");
  assert.equal((await saved()).name, "other.slide");
});

it("applies an import's options to that import alone", async () => {
  await open();
  await importText("[[4,1,2],[5,0,3]]");
  const plain = await text();
  for (const end of ["Import it", "Cancel"]) {
    await click("Import");
    await page.getByLabel("A board or a collection").fill("[[1,2,0],[3,4,5]]");
    await page.locator("#import-dialog details").evaluate((it) => (it.open = true));
    await page.getByLabel("target", { exact: true }).fill("gap-first");
    await click(end);
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    await importText("[[4,1,2],[5,0,3]]");
    assert.equal(await text(), plain);
  }
});
