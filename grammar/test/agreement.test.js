// Both grammars must take every character for what the real parser takes it for.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { serverSpans } from "./server.js";
import { textMateSpans } from "./textmate.js";
import { treeSitterSpans } from "./tree-sitter.js";

function slideFiles(path) {
  const folder = new URL(path, import.meta.url);
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".slide"));
  assert.notEqual(names.length, 0, `no .slide files in ${path}`);
  return names.map((name) => [name, readFileSync(new URL(name, folder), "utf8")]);
}

/** For each line, the kind of each UTF-16 unit. */
function paint(lines, spans) {
  const kinds = lines.map((line) => Array(line.length).fill("plain"));
  for (const { line, start, end, kind } of spans) {
    if (kind) kinds[line].fill(kind, start, end);
  }
  return kinds;
}

function disagreements(text, parserSpans, grammarSpans) {
  const lines = text.split(/\r?\n/);
  const actual = paint(lines, grammarSpans);
  return paint(lines, parserSpans).flatMap((kinds, line) =>
    kinds.flatMap((expected, column) => {
      const character = lines[line][column];
      const found = actual[line][column];
      // Whether `0` is a block or the empty cell depends on the rest of the board.
      const emptyZero = character === "0" && expected === "gap" && found === "block";
      if (found === expected || emptyZero || /\s/.test(character)) return [];
      return [`${line + 1}:${column + 1}: ${character} is ${expected}, not ${found}, in: ${lines[line]}`];
    }),
  );
}

const samples = slideFiles("samples/");
const withCrlf = samples.map(([name, text]) => [`${name} with CRLF`, text.replaceAll("\n", "\r\n")]);

for (const [name, text] of [...slideFiles("../../examples/"), ...samples, ...withCrlf]) {
  test(name, { timeout: 60_000 }, async (file) => {
    const parser = await serverSpans(text);
    await file.test("TextMate", () => assert.deepEqual(disagreements(text, parser, textMateSpans(text)), []));
    await file.test("tree-sitter", () => assert.deepEqual(disagreements(text, parser, treeSitterSpans(text)), []));
  });
}

test("TextMate finds the next puzzle after a missing brace", () => {
  const spans = textMateSpans('board { A .\npuzzle "Next"');
  assert.equal(spans.find(({ line }) => line === 1).kind, "keyword");
});
