import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
const program = resolve(repository, process.env.SLIDEC || "target/debug/slidec");

/** What slidec prints, whatever it finds in the puzzles. */
export function slidec(command, input) {
  const options = { cwd: repository, input, encoding: "utf8", maxBuffer: Infinity };
  const { status, stdout, stderr, error } = spawnSync(program, command.split(" "), options);
  if (error || stdout === "") throw error ?? new Error(`slidec ${command}: ${status}\n${stderr}`);
  return stdout;
}
