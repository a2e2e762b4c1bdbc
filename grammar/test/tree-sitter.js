// The tree-sitter grammar's reading of a text, through its highlight queries.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const KINDS = {
  keyword: "keyword",
  comment: "comment",
  string: "string",
  number: "number",
  operator: "operator",
  variable: "block",
  "type.wall": "wall",
  "punctuation.gap": "gap",
  "constant.gate": "gate",
};
const CAPTURE = /capture: \d+ - ([\w.]+), start: \((\d+), (\d+)\), end: \(\d+, (\d+)\)/g;

/** Throws if the tree has an ERROR or MISSING node, since `tree-sitter parse` then fails. */
export function treeSitterSpans(text) {
  const folder = mkdtempSync(join(tmpdir(), "slide-"));
  const file = join(folder, "sample.slide");
  try {
    writeFileSync(file, text);
    treeSitter("parse", "--quiet", file);
    const captures = treeSitter("query", "--captures", "queries/highlights.scm", file).matchAll(CAPTURE);
    const lines = text.split("\n").map((line) => Buffer.from(line));
    return Array.from(captures, ([, name, line, start, end]) => {
      const utf16 = (byte) => lines[line].toString("utf8", 0, Number(byte)).length;
      return { line: Number(line), start: utf16(start), end: utf16(end), kind: KINDS[name] };
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function treeSitter(...words) {
  const cwd = new URL("../tree-sitter-slide", import.meta.url);
  return execFileSync("tree-sitter", words, { cwd, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
}
