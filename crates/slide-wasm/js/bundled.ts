// The entry point for a bundler. The module is in the script itself, since bundlers differ on how to find a file beside it.
import { initSync } from "../generated/slidec.js";
import base64 from "../generated/slidec_base64.js";

const text = atob(base64);
const module = new Uint8Array(text.length);
for (let index = 0; index < text.length; index++) module[index] = text.charCodeAt(index);
initSync({ module });

export * from "./index.js";
