// Fills dist/ with the static site. The WebAssembly module must have been built.
import { copyFile, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const read = (path) => readFile(`../../${path}`, "utf8");
const example = async (file) => [file.replace(".slide", ""), await read(`examples/${file}`)];
const examples = Object.fromEntries(await Promise.all((await readdir("../../examples")).map(example)));

await rm("dist", { recursive: true, force: true });
await build({
  entryPoints: ["src/main.ts", "src/worker.ts", "src/style.css"],
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  define: { EXAMPLES: JSON.stringify(examples) },
});
// The player's scripts share their names as globals, as they do in the HTML listing.
const player = ["model.js", "game.js", "timeline.js", "board.js", "outline.js", "map.js", "player.js"];
await writeFile("dist/player.js", await Promise.all(player.map((file) => read(`crates/slide-render/src/player/${file}`))));
await copyFile("src/index.html", "dist/index.html");
await copyFile("../../crates/slide-wasm/generated/slidec_bg.wasm", "dist/slidec_bg.wasm");
