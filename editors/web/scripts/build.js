// Fills dist/ with the static site. The WebAssembly module must have been built.
import { copyFile, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { writeManual } from "./manual.js";

/** The JSON of a folder's texts, by name. */
async function textsOf(folder) {
  const entry = async (file) => [file.replace(".slide", ""), await readFile(`${folder}/${file}`, "utf8")];
  return JSON.stringify(Object.fromEntries(await Promise.all((await readdir(folder)).map(entry))));
}

await rm("dist", { recursive: true, force: true });
await build({
  entryPoints: ["src/main.ts", "src/worker.ts", "src/style.css", "src/manual.css"],
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  external: ["icon.svg"],
  define: { EXAMPLES: await textsOf("../../examples"), TEMPLATES: await textsOf("templates") },
});
// The player's scripts share their names as globals, as they do in the HTML listing.
const playing = ["model.js", "game.js", "timeline.js", "board.js", "outline.js", "map.js", "player.js"];
const drawing = ["tools.js", "surface.js", "inspector.js", "drawer.js"].map((file) => `drawing/${file}`);
await writeFile("dist/player.js", await Promise.all([...playing, ...drawing].map((file) => readFile(`../../crates/slide-render/src/player/${file}`))));
for (const file of ["index.html", "icon.svg"]) await copyFile(`src/${file}`, `dist/${file}`);
await copyFile("../../crates/slide-playground/generated/slidec_bg.wasm", "dist/slidec_bg.wasm");
await writeManual("dist/docs");
