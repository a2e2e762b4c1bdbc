import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { chromium } from "playwright-core";
import { startCodeServer } from "./code-server.js";
import { findOnPath, slidec } from "./paths.js";

const quietSettings = {
  "chat.disableAIFeatures": true,
  "files.autoSave": "off",
  // Built-in extensions send telemetry in spite of --disable-telemetry.
  "telemetry.telemetryLevel": "off",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

const quietBrowser = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];

/** Real VS Code in a browser, with a temporary home and workspace. */
export class Workbench {
  home = mkdtempSync(join(tmpdir(), "slide-vscode-"));
  folder = join(this.home, "puzzles");

  /** Opens the workspace with `file` in the editor. */
  async start(file, { settings, extension, hasThemes, ...pageOptions } = {}) {
    this.#writeJson("data/User/settings.json", { ...quietSettings, ...settings });
    this.setMachineSettings({});
    this.server = await startCodeServer(this.home, { extension, hasThemes });
    const { origin } = this.server;
    const executablePath = findOnPath("chromium");
    this.browser = await chromium.launch({ executablePath, args: quietBrowser });
    this.page = await this.browser.newPage(pageOptions);
    this.page.setDefaultTimeout(30_000);
    await this.page.route(
      (url) => url.origin !== origin,
      (route) => route.abort(),
    );
    await this.page.goto(`${origin}/?folder=${encodeURIComponent(this.folder)}`);
    await this.page.getByRole("treeitem", { name: file }).dblclick();
    await this.page.locator(".view-line").first().waitFor();
    // VS Code's last phase of start-up adds providers of code actions, which cancels any request for them.
    const hasStarted = () => performance.getEntriesByName("code/didCreateWorkbenchContributions/4").length > 0;
    await this.page.waitForFunction(hasStarted, null, { polling: 100, timeout: 120_000 });
  }

  /** Starts with slidec running, and the cursor in a file that holds `text`. */
  async startEditing(file, text) {
    this.installSlidec("bin");
    this.writeFile(file, text);
    await this.start(file);
    await this.see(".codelens-decoration");
    await this.token("puzzle").click();
  }

  async close() {
    await this.browser?.close();
    await this.server?.stop();
    rmSync(this.home, { recursive: true, force: true });
  }

  writeFile(name, text) {
    writeFileSync(withParent(join(this.folder, name)), text);
  }

  /** code-server notices changes to these while it runs. */
  setMachineSettings(settings) {
    this.#writeJson("data/Machine/settings.json", settings);
  }

  #writeJson(path, value) {
    writeFileSync(withParent(join(this.home, path)), JSON.stringify(value));
  }

  /** Links slidec into a folder of the home. `bin` is on PATH. */
  installSlidec(folder) {
    symlinkSync(slidec, withParent(join(this.home, folder, "slidec")));
  }

  /** Keeps the language server from answering, as a busy machine might. */
  async whileSlidecIsPaused(work) {
    this.server.signalSlidec("STOP");
    try {
      await work();
    } finally {
      this.server.signalSlidec("CONT");
    }
  }

  async runCommand(title) {
    await this.page.keyboard.press("F1");
    await this.pick(title, ">");
  }

  async pick(label, prefix = "") {
    await this.page.locator(".quick-input-box input").fill(prefix + label);
    await (await this.see(".quick-input-list .monaco-list-row", label)).click();
  }

  /** `place` is a line, or a line and a column with a colon between them. */
  async goTo(place) {
    await this.page.keyboard.press("Control+g");
    await this.page.locator(".quick-input-box input").fill(`:${place}`);
    await this.page.keyboard.press("Enter");
    // A key that came before the box had closed would go to the box.
    await this.page.locator(".quick-input-widget").waitFor({ state: "hidden" });
    await this.see(".monaco-editor.focused");
  }

  async applyCodeAction(title) {
    await this.page.keyboard.press("Control+.");
    await this.chooseCodeAction(title);
  }

  async chooseCodeAction(title) {
    const action = await this.see(".action-widget .monaco-list-row", title);
    // The menu ignores clicks until the pointer has moved over it.
    await action.hover({ force: true });
    await action.click();
  }

  /** The distinct background colours that the extension has painted. */
  async fillColors() {
    const colors = await this.page
      .locator(".cdr[class*=TextEditorDecorationType]")
      .evaluateAll((fills) => fills.map((fill) => globalThis.getComputedStyle(fill).backgroundColor));
    return new Set(colors.filter((color) => color !== "rgba(0, 0, 0, 0)"));
  }

  /** The first token in the editor that holds `text`. */
  token(text) {
    return this.page.locator(".view-line > span > span", { hasText: text }).first();
  }

  async see(selector, hasText) {
    const element = this.page.locator(selector, { hasText }).filter({ visible: true }).first();
    await element.waitFor();
    return element;
  }

  async seeNo(selector) {
    await this.page.locator(selector).first().waitFor({ state: "detached" });
  }
}

function withParent(path) {
  mkdirSync(dirname(path), { recursive: true });
  return path;
}
