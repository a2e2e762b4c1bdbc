// The entry point in a browser or a worker, which fetches the module from beside its bindings.
import init from "../generated/slidec.js";

await init();

export * from "./index.js";
