// The packed npm package in a project of Vite's and one of webpack's. `.ci/javascript` installs all three, beside $PACKAGE.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { it } from "node:test";
import { promisify } from "node:util";
import { serve } from "../scripts/serve.js";
import { open, see } from "./site.js";

const PROGRAM = `import { parse } from "slidec";
const [puzzle] = parse("board { ARRB / ARRB / CHHD / CabD / c..d }\\ntarget R at 4, 2\\nmoves finger");
document.body.textContent = \`Klotski takes \${puzzle.solve().length} moves\`;
`;
const options = { skip: !process.env.PACKAGE && "the package is not installed" };

/** Makes a project in the folder where the packages are installed, and loads its bundler. */
async function project(name, bundler) {
  const root = join(process.env.PACKAGE, "../..", name);
  mkdirSync(root);
  writeFileSync(join(root, "program.js"), PROGRAM);
  writeFileSync(join(root, "index.html"), '<link rel="icon" href="data:,"><body><script type="module" src="program.js"></script>');
  return { root, tool: await import(createRequire(`${root}/`).resolve(bundler)) };
}

async function assertRuns(test, folder) {
  const site = await serve(folder);
  test.after(site.close);
  await open(site.url);
  await see("Klotski takes 81 moves");
}

it("runs in Vite's development server", options, async (test) => {
  const { root, tool } = await project("vite-server", "vite");
  const server = await (await tool.createServer({ root, logLevel: "error", server: { host: "127.0.0.1" } })).listen();
  test.after(() => server.close());
  // Vite's client tells the console that it has connected.
  await open(server.resolvedUrls.local[0], { prepare: () => (console.debug = () => undefined) });
  await see("Klotski takes 81 moves");
});

it("runs in Vite's build", options, async (test) => {
  const { root, tool } = await project("vite-build", "vite");
  await tool.build({ root, logLevel: "error" });
  await assertRuns(test, join(root, "dist"));
});

it("runs in webpack's build", options, async (test) => {
  const { root, tool } = await project("webpack-build", "webpack");
  const stats = await promisify(tool.default)({ mode: "production", context: root, entry: "./program.js", output: { path: root, filename: "bundle.js" } });
  assert.deepEqual(stats.toJson().errors, []);
  writeFileSync(join(root, "index.html"), '<link rel="icon" href="data:,"><body><script src="bundle.js"></script>');
  await assertRuns(test, root);
});
