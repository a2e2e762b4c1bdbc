import js from "@eslint/js";
import globals from "globals";

const treeSitterWords = ["alias", "choice", "field", "grammar", "optional", "prec", "repeat", "repeat1", "seq", "token"];

export default [
  js.configs.recommended,
  { files: ["test/**"], languageOptions: { globals: globals.nodeBuiltin } },
  {
    files: ["tree-sitter-slide/grammar.js"],
    languageOptions: { globals: Object.fromEntries(treeSitterWords.map((word) => [word, "readonly"])) },
  },
];
