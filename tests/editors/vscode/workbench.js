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
  async start(file, { settings, extension, ...pageOptions } = {}) {
    this.#writeJson("data/User/settings.json", { ...quietSettings, ...settings });
    this.setMachineSettings({});
    this.server = await startCodeServer(this.home, extension);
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
  }

  async close() {
    await this.browser?.close();
    await this.server?.stop();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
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

  async runCommand(title) {
    await this.page.keyboard.press("F1");
    await this.pick(title, ">");
  }

  async pick(label, prefix = "") {
    await this.page.locator(".quick-input-box input").fill(prefix + label);
    await (await this.see(".quick-input-list .monaco-list-row", label)).click();
  }

  async applyCodeAction(title, triesLeft = 12) {
    await this.page.keyboard.press("Control+.");
    const action = this.page.locator(".action-widget .monaco-list-row", { hasText: title }).first();
    try {
      await action.waitFor({ timeout: 2500 });
    } catch (error) {
      // Now and then VS Code opens no menu, though the server has sent it the actions.
      if (triesLeft === 1) throw error;
      await this.page.keyboard.press("Escape");
      return this.applyCodeAction(title, triesLeft - 1);
    }
    // The menu ignores clicks until the pointer has moved over it.
    await action.hover({ force: true });
    await action.click();
  }

  /** Applies an action that runs a command, and waits for the element that shows its effect. */
  async runCodeAction(title, selector, hasText, triesLeft = 5) {
    await this.applyCodeAction(title);
    // When VS Code refreshes its light bulb, it forgets the commands of a menu that is still open.
    const forgotten = this.page.locator(".notification-toast", { hasText: "Actual command not found" });
    await this.page.locator(selector, { hasText }).or(forgotten).filter({ visible: true }).first().waitFor();
    if (triesLeft > 1 && (await forgotten.count()) > 0) {
      await this.runCommand("Notifications: Clear All Notifications");
      await forgotten.waitFor({ state: "detached" });
      return this.runCodeAction(title, selector, hasText, triesLeft - 1);
    }
    return this.see(selector, hasText);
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
