// The TextMate grammar's reading of a text, by the engine that VS Code uses.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const KINDS = [
  ["keyword.operator", "operator"],
  ["keyword", "keyword"],
  ["comment", "comment"],
  ["string", "string"],
  ["constant.numeric", "number"],
  ["constant.other.wall", "wall"],
  ["constant.other.gap", "gap"],
  ["constant.other.gate", "gate"],
  ["variable.other.block", "block"],
];

const require = createRequire(import.meta.url);
await oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => require("../slide.tmLanguage.json"),
});
const grammar = await registry.loadGrammar("source.slide");

export function textMateSpans(text) {
  let state = textmate.INITIAL;
  return text.split(/\r?\n/).flatMap((content, line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(content, state);
    state = ruleStack;
    return tokens.map(({ startIndex, endIndex, scopes }) => {
      const kind = KINDS.find(([prefix]) => scopes.some((scope) => scope.startsWith(prefix)))?.[1];
      return { line, start: startIndex, end: endIndex, kind };
    });
  });
}
