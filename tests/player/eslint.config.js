import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["crates/slide-render/src/player/model.js"] },
  js.configs.recommended,
  { files: ["tests/**/*.{js,mjs}"], languageOptions: { globals: globals.node } },
  {
    files: ["crates/**/*.js", "editors/**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
];
