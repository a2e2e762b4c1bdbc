// Prints booklets and sheets to PDF in Chromium, and reads the PDF with Poppler.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, it } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium } from "./browser.js";
import { slidec } from "./slidec.js";

/** The width and the height of each paper, in points. */
const PAPERS = { A4: [595, 842], Letter: [612, 792] };
const folder = mkdtempSync(join(tmpdir(), "slidec-print-"));
let browser;

before(async () => {
  browser = await launchChromium();
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

async function open(name, text) {
  writeFileSync(join(folder, name), text);
  const page = await browser.newPage();
  await page.emulateMedia({ media: "print" });
  await page.goto(pathToFileURL(join(folder, name)).href, { timeout: 120_000 });
  return page;
}

const poppler = (program, flags, pdf) => execFileSync(program, flags.split(" "), { input: pdf, maxBuffer: Infinity });
const textOfPages = (pdf) => poppler("pdftotext", "-raw - -", pdf).toString().split("\f").slice(0, -1);
const numbersIn = (text, pattern) => [...text.matchAll(pattern)].map(([, number]) => Number(number));

/** For each page, its size and the box round all its ink, in points. */
function* inkOfPages(pdf) {
  let pictures = poppler("pdftoppm", "-gray -r 72 -", pdf);
  while (pictures.length > 0) {
    const [header, ...size] = /^P5\s(\d+) (\d+)\s255\s/.exec(pictures.toString("latin1", 0, 32));
    const [width, height] = size.map(Number);
    const ink = { width, height, left: width, top: height, right: 0, bottom: 0 };
    pictures.subarray(header.length, header.length + width * height).forEach((grey, index) => {
      if (grey > 248) return;
      const [x, y] = [index % width, Math.floor(index / width)];
      [ink.left, ink.right] = [Math.min(ink.left, x), Math.max(ink.right, x)];
      [ink.top, ink.bottom] = [Math.min(ink.top, y), Math.max(ink.bottom, y)];
    });
    yield ink;
    pictures = pictures.subarray(header.length + width * height);
  }
}

/** A diagram that two pages shared would leave ink at the edge of each. */
function assertClearEdges(inks, paper) {
  inks.forEach((ink, index) => {
    const where = `page ${index + 1}: ${JSON.stringify(ink)}`;
    assert.ok([ink.width, ink.height].every((length, axis) => Math.abs(length - PAPERS[paper][axis]) <= 2), where);
    assert.ok(ink.left < ink.right, `${where} is blank`);
    assert.ok(Math.min(ink.left, ink.top, ink.width - ink.right, ink.height - ink.bottom) >= 18, where);
  });
}

/** A hundred puzzles, whose solutions take from a part of a panel to several panels. */
function hundredPuzzles() {
  const boards = [
    "board { a B B c / a B B c / d e e f / d g h f / i . . j }\ntarget B at 4, 2",
    "board { . . b . / A A b . / . . . . / c c . . }\nlengthwise all\ntarget A at right",
    "board { 8 6 7 / 2 5 4 / 3 . 1 }\ntarget ordered",
    "board { A A . . / A . # . / b . . . }\nexit b at right 3\ntarget b out",
    "board { A . . / . . . / . . B }\nconfine A { . # . / . . . / . . . }\nconfine B { . . . / . . . / . # . }\ntarget A at 3, 3",
  ];
  const puzzle = (_, index) => `puzzle "Title-${index + 1}"\nauthor "The examples"\nallow duplicate-puzzle\n${boards[index % boards.length]}\n`;
  return Array.from({ length: 100 }, puzzle).join("");
}

for (const paper of Object.keys(PAPERS)) {
  it(`prints a booklet of 100 puzzles on ${paper}, with every page reference right`, async () => {
    const page = await open("booklet.html", slidec(`booklet --paper ${paper} -`, hundredPuzzles()));
    const overflowing = await page.locator(".page, .challenge, figure, .solution, .moves span").evaluateAll((all) =>
      all.filter((it) => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1).map((it) => it.textContent),
    );
    assert.deepEqual(overflowing, []);
    const pdf = await page.pdf({ preferCSSPageSize: true });
    assertClearEdges([...inkOfPages(pdf)], paper);

    const pages = textOfPages(pdf);
    assert.equal(pages.length, await page.locator(".page").count());
    const [challenges, solutions] = [new Map(), new Map()];
    pages.forEach((text, index) => {
      if (index > 0) assert.match(text, new RegExp(`\\D${index + 1}\\s*$`));
      for (const entry of text.split(/(?=Title-)/)) {
        const [, number, kind, reference] = /^Title-(\d+)[^]*?(Solution|Challenge): page\s(\d+)/.exec(entry) ?? [];
        if (number) (kind === "Solution" ? challenges : solutions).set(number, { page: index + 1, reference: Number(reference) });
      }
    });
    assert.deepEqual([challenges.size, solutions.size], [100, 100]);
    for (const [number, { page, reference }] of challenges) {
      assert.deepEqual(solutions.get(number), { page: reference, reference: page }, `challenge ${number}`);
    }
    assert.deepEqual(numbersIn(pages[0], /page\s(\d+)/g), [2, challenges.get("1").page, solutions.get("1").page]);
    assert.equal(pages.join("").split("The examples").length - 1, 1);
    await page.close();
  });

  it(`prints a sheet of over 70 pages on ${paper}, with no diagram cut`, async () => {
    const title = `A long title, ${"WWWW MMMM and so on ".repeat(8)}${"W".repeat(90)}`;
    // Chromium paints the whole sheet for each page, so these boards are large and nearly empty.
    const puzzle = (_, index) => {
      const rows = Array(12 + (index % 7)).fill(".".repeat(12)).join(" / ");
      return `puzzle "${title} ${index}"\nboard { A${rows.slice(1)} }\ntarget A at bottom\n`;
    };
    const page = await open("sheet.svg", slidec("solve --format svg -", Array.from({ length: 42 }, puzzle).join("")));
    const pdf = await page.pdf({ format: paper });
    const inks = [...inkOfPages(pdf)];
    assertClearEdges(inks, paper);
    assert.ok(inks.length > 70, `${inks.length} pages`);
    const tops = inks.map((ink) => ink.top);
    assert.ok(Math.max(...tops) - Math.min(...tops) <= 8, `the pages drift: ${tops}`);
    await page.close();
  });
}
