import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync } from "node:fs";
import { delimiter, join } from "node:path";
import { findOnPath, pathFolders, vsix } from "./paths.js";

const startTimeoutMs = 60_000;

/** Serves VS Code on loopback with the extension installed, and all of its state in `home`. */
export async function startCodeServer(home, { extension = vsix, hasThemes = false }) {
  const program = findOnPath("code-server");
  const state = ["--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "ext")];
  // The extension must find only the slidec that a test gives it.
  const otherFolders = pathFolders.filter((folder) => !existsSync(join(folder, "slidec")));
  const env = {
    HOME: home,
    PATH: [join(home, "bin"), ...otherFolders].join(delimiter),
    EXTENSIONS_GALLERY: "{}",
    // Without this, VS Code takes PATH from a login shell.
    VSCODE_CLI: "1",
  };
  execFileSync(program, [...state, "--install-extension", extension], { env, stdio: "pipe" });

  const options = [
    "--bind-addr=127.0.0.1:0",
    "--auth=none",
    "--disable-telemetry",
    "--disable-update-check",
    "--disable-workspace-trust",
    "--disable-proxy",
  ];
  // The built-in extensions start in their own time, and each provider of code actions that they
  // register cancels a request for actions in every editor. The themes are among them.
  if (!hasThemes) options.push(`--builtin-extensions-dir=${mkdtempSync(join(home, "empty-"))}`);
  const child = spawn(program, [...state, ...options], { env, detached: true });
  const exited = once(child, "exit");
  // Its own process group holds the extension host and slidec too.
  const kill = () => {
    process.off("exit", kill);
    if (child.exitCode === null) process.kill(-child.pid, "SIGKILL");
  };
  process.on("exit", kill);
  const stop = async () => {
    kill();
    await exited;
  };
  const signalSlidec = (signal) => {
    const found = execFileSync("pgrep", ["-g", `${child.pid}`, "-x", "slidec"], { encoding: "utf8" });
    process.kill(Number(found), `SIG${signal}`);
  };

  try {
    return { origin: await announcedOrigin(child), stop, signalSlidec };
  } catch (error) {
    await stop();
    throw error;
  }
}

function announcedOrigin(child) {
  return new Promise((resolve, reject) => {
    let log = "";
    const read = (chunk) => {
      log += chunk;
      const origin = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(log)?.[1];
      if (origin) resolve(origin);
    };
    const fail = () => reject(new Error(`code-server did not start:\n${log}`));
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    child.on("exit", fail);
    setTimeout(fail, startTimeoutMs).unref();
  });
}

// An interrupt does not reach a detached group, so leave by the "exit" event.
for (const signal of ["SIGINT", "SIGTERM"]) {
  process.once(signal, () => process.exit(1));
}
