// The main paths in Firefox and in WebKit, which WebDriver drives.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { after, before, describe, it } from "node:test";
import { Builder, By, until } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { BLOCKS, pointOf, TARGET } from "../../../tests/player/klotski.js";
import { serve } from "../scripts/serve.js";

const PATIENCE_MILLISECONDS = 60_000;
const BROWSERS = {
  Firefox: {
    command: ["geckodriver"],
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless", "--width=1280", "--height=1000"] } },
  },
  // It has no headless mode.
  WebKit: {
    command: ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1100x24", "WebKitWebDriver"],
    capabilities: { browserName: "MiniBrowser" },
  },
};

for (const [name, { command, capabilities }] of Object.entries(BROWSERS)) {
  describe(name, () => {
    let site, server, driver;

    const find = (path) => driver.wait(until.elementLocated(By.xpath(path)), PATIENCE_MILLISECONDS);
    const see = (words) => find(`//main//*[contains(text(), "${words}")]`);
    const click = async (words) => (await find(`(//*[self::dialog[@open] or self::header or self::main]//button[. = "${words}"])[last()]`)).click();

    async function drag(selector, ...cells) {
      const measure = (it) => [document.querySelector(it).getBoundingClientRect().toJSON(), document.querySelector(it).getAttribute("viewBox")];
      const [box, viewBox] = await driver.executeScript(measure, selector);
      const [from, to] = cells.map((cell) => pointOf(box, viewBox, cell).map(Math.round)).map(([x, y]) => ({ x, y, duration: 0 }));
      await driver.actions({ async: true }).move(from).press().move(to).release().perform();
    }

    before(async () => {
      const port = await findFreePort();
      [site, server] = [await serve("dist"), spawn(command[0], [...command.slice(1), `--port=${port}`], { detached: true, stdio: "ignore" })];
      await waitForServer(`http://127.0.0.1:${port}`, PATIENCE_MILLISECONDS);
      driver = await new Builder().usingServer(`http://127.0.0.1:${port}`).withCapabilities(capabilities).build();
      await driver.manage().window().setRect({ width: 1280, height: 1000 });
      await driver.get(site.url);
    });
    after(async () => {
      process.once("exit", () => process.kill(-server.pid));
      server.unref();
      await Promise.all([driver?.quit(), site.close()]);
    });

    it("draws Klotski, and selects no text", async () => {
      await see("Fewest left");
      await click("New");
      await click("Empty board");
      await see("No target yet");
      for (const block of BLOCKS) await drag(".surface svg", ...block);
      await click("Target");
      await drag(".surface svg", ...TARGET);
      await see("81 finger moves");
      assert.equal(await driver.executeScript(() => `${getSelection()}`), "");
    });

    it("shares it as a challenge, whose game survives a reload", async () => {
      await click("Share");
      await find("//dialog[@open]");
      await driver.get(await driver.findElement(By.id("challenge-link")).getAttribute("value"));
      await see("Fewest left: 116.");
      await drag(".board", [4, 0], [4, 1]);
      await see("1 unit move played.");
      assert.equal(await driver.executeScript(() => `${getSelection()}`), "");
      await driver.navigate().refresh();
      await see("1 unit move played.");
      await click("Hint");
      await see("Hint: Slide");
    });

    it("teaches a shuffled board", async () => {
      await click("Give up, and show the text");
      await click("Learn");
      await click("Shuffle");
      await see("Stage 1 of");
      await click("Next stage");
      await see("Stage 2 of");
    });
  });
}
