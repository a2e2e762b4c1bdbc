import { after, before, describe, it } from "node:test";
import { slidec, vsixWithBinary } from "./paths.js";
import { Workbench } from "./workbench.js";

const file = "row.slide";
const message = ".notification-list-item";

describe("finding slidec", () => {
  const workbench = new Workbench();

  before(async () => {
    workbench.writeFile(file, "board { A . . }\ntarget A at right\nexpect unit 1\n");
    workbench.writeFile(".vscode/settings.json", JSON.stringify({ "slide.path": slidec }));
    await workbench.start(file);
  });
  after(() => workbench.close());

  it("ignores the workspace's slide.path, and says how to install slidec", async () => {
    await workbench.see(message, /slidec was not found.*cargo install --locked --path \./);
  });

  it("finds it on PATH when asked to try again", async () => {
    workbench.installSlidec("bin");
    await (await workbench.see(`${message} .monaco-button`, "Try Again")).click();
    await workbench.see(".squiggly-error");
  });

  it("reports a wrong slide.path instead of running the one on PATH", async () => {
    workbench.setMachineSettings({ "slide.path": "~/elsewhere/slidec" });
    await workbench.see(message, 'slide.path is "~/elsewhere/slidec"');
    await workbench.seeNo(".squiggly-error");
  });

  it("starts the program in slide.path on restart", async () => {
    workbench.installSlidec("elsewhere");
    await workbench.runCommand("Slide: Restart Language Server");
    await workbench.see(".squiggly-error");
  });
});

describe("the package of a release", () => {
  const workbench = new Workbench();
  after(() => workbench.close());

  it("checks a puzzle with no slidec installed", async () => {
    workbench.writeFile(file, "board { A . . }\ntarget A at right\nexpect unit 1\n");
    await workbench.start(file, { extension: vsixWithBinary });
    await workbench.see(".squiggly-error");
  });
});
