// The built site in real Chromium.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export function launch() {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-background-networking"] });
}

/** Replaces the text in one edit. */
export async function write(page, text) {
  await page.getByLabel("The puzzle's text").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}
