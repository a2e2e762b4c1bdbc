import { commands, window } from "vscode";

const retry = "Try Again";
const openSetting = "Set Path";

/** Says how to get `slidec`, and offers the next steps. */
export async function reportMissingSlidec(configuredPath: string): Promise<void> {
  const problem = configuredPath
    ? `slide.path is "${configuredPath}", which is not the absolute path of a program.`
    : "slidec was not found on PATH or in Cargo's bin folder.";
  const remedy = 'To install slidec, run "cargo install --locked --path ." in a checkout of it.';

  const choice = await window.showErrorMessage(`${problem} ${remedy}`, retry, openSetting);
  if (choice === retry) {
    await commands.executeCommand("slide.restartServer");
  } else if (choice === openSetting) {
    await commands.executeCommand("workbench.action.openSettings", "slide.path");
  }
}
