import { accessSync, existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const repository = fileURLToPath(new URL("../../..", import.meta.url));
export const vsix = join(repository, "editors/vscode/slide.vsix");
export const vsixWithBinary = join(repository, `editors/vscode/slide-${process.platform}-${process.arch}.vsix`);
export const slidec = resolve(repository, process.env.SLIDEC || "target/debug/slidec");

// Fail now, by name, rather than with a timeout in the browser.
accessSync(vsix);
accessSync(slidec);

export const pathFolders = process.env.PATH.split(delimiter);

export function findOnPath(program) {
  const found = pathFolders.map((folder) => join(folder, program)).find(existsSync);
  if (!found) {
    throw new Error(`${program} is not on PATH; .ci/vscode installs it`);
  }
  return found;
}
