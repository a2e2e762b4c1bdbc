// Fills dist/ with the bundle, and with the files that the package takes from the repository.
import { copyFile, readFile, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";

await rm("dist", { recursive: true, force: true });
await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  external: ["vscode"],
  platform: "node",
  target: "node20",
});
const player = (file) => `../../crates/slide-render/src/player/${file}`;
const playing = ["model.js", "game.js", "timeline.js", "board.js", "outline.js", "map.js", "player.js"];
const drawing = ["tools.js", "surface.js", "inspector.js", "drawer.js"].map((file) => `drawing/${file}`);
const previewParts = {
  "preview.js": [...playing, ...drawing],
  "preview.css": ["player.css", "drawing/drawing.css"],
};
for (const [file, parts] of Object.entries(previewParts)) {
  const paths = [...parts.map(player), `media/${file}`];
  await writeFile(`dist/${file}`, await Promise.all(paths.map((path) => readFile(path))));
}
for (const file of ["grammar/slide.tmLanguage.json", "LICENSE-APACHE", "LICENSE-MIT"]) {
  await copyFile(`../../${file}`, `dist/${basename(file)}`);
}
