import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";

const executableName = process.platform === "win32" ? "slidec.exe" : "slidec";

/** Finds `slidec`. A configured path that is wrong finds nothing, rather than some other copy. */
export function locateSlidec(configuredPath: string): string | undefined {
  const candidates = configuredPath ? [expandHome(configuredPath)] : usualPlaces();
  // A relative path could resolve to a program in an untrusted workspace.
  return candidates.find((path) => isAbsolute(path) && isExecutableFile(path));
}

function usualPlaces(): string[] {
  // An editor started from the desktop often lacks Cargo's folder on its PATH.
  const cargoBin = join(process.env.CARGO_HOME || join(homedir(), ".cargo"), "bin");
  // A release's package has slidec beside this script, and that copy matches the extension's version.
  const folders = [__dirname, ...(process.env.PATH ?? "").split(delimiter), cargoBin];
  return folders.map((folder) => join(folder, executableName));
}

function expandHome(path: string): string {
  return /^~[/\\]/.test(path) ? join(homedir(), path.slice(2)) : path;
}

function isExecutableFile(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
