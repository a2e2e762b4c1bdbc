// The entry point under Node, which reads the module from disk.
import { readFileSync } from "node:fs";
import { initSync } from "../generated/slidec.js";

initSync({ module: readFileSync(new URL("../generated/slidec_bg.wasm", import.meta.url)) });

export * from "./index.js";
