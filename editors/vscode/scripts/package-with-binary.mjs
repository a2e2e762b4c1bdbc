// Packages the extension for this system, with the slidec that the first argument names.
import { chmod, copyFile } from "node:fs/promises";
import { basename } from "node:path";
import process from "node:process";
import { createVSIX } from "@vscode/vsce";

const [binary] = process.argv.slice(2);
if (!binary) throw new Error("Usage: npm run package-with-binary -- PATH_OF_SLIDEC");
const [copy, target] = [`dist/${basename(binary)}`, `${process.platform}-${process.arch}`];
await copyFile(binary, copy);
await chmod(copy, 0o755);
await createVSIX({
  target,
  packagePath: `slide-${target}.vsix`,
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
