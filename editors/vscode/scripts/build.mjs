// Fills dist/ with the bundle, and with the files that the package takes from the repository.
import { copyFile, rm } from "node:fs/promises";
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
for (const file of ["grammar/slide.tmLanguage.json", "LICENSE-APACHE", "LICENSE-MIT"]) {
  await copyFile(`../../${file}`, `dist/${basename(file)}`);
}
