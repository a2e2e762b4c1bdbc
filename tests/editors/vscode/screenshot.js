// Usage: npm run screenshot [-- THEME PNG]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "./paths.js";
import { Workbench } from "./workbench.js";

const [theme = "Light Modern", path = join(repository, "docs/images/vscode.png")] =
  process.argv.slice(2);
const file = "klotski.slide";
const example = readFileSync(join(repository, "examples", file), "utf8");

const workbench = new Workbench();
try {
  workbench.installSlidec("bin");
  workbench.writeFile(file, example.replace(/^\/\/.*\n/gm, ""));
  const settings = {
    "breadcrumbs.enabled": false,
    "editor.lightbulb.enabled": "off",
    "editor.minimap.enabled": false,
    "editor.occurrencesHighlight": "off",
    "workbench.colorTheme": theme,
  };
  const viewport = { width: 960, height: 640 };
  await workbench.start(file, { settings, hasThemes: true, viewport, deviceScaleFactor: 1.5 });
  await workbench.runCommand("View: Toggle Primary Side Bar Visibility");
  await workbench.see(".codelens-decoration", "81 finger");
  await workbench.runCommand("Notifications: Clear All Notifications");
  await workbench.token("board").click();
  const firstMoves = await workbench.runCodeAction("Insert an optimal solution (finger)", ".view-line", /:[UDLR]/);
  await workbench.page.keyboard.press("Control+s");
  await workbench.page.keyboard.press("Control+Home");
  await workbench.seeNo(".tab.dirty");
  const move = firstMoves.locator("span > span", { hasText: /^a$/ }).first();
  // The first hover may only start the search for the moves that are left.
  await move.hover();
  await workbench.page.waitForTimeout(3000);
  await workbench.page.mouse.move(0, 0);
  await workbench.page.waitForTimeout(1000);
  await move.hover();
  await workbench.see(".monaco-hover", "Fewest left");
  await workbench.page.locator(".part.editor").screenshot({ path, animations: "disabled" });
} finally {
  await workbench.close();
}
