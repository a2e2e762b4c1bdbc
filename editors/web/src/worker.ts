// A worker, which answers one request at a time. An exception reaches the page as an error event.
import { initSync, Playground } from "../../../crates/slide-playground/generated/slidec.js";
import type { ToWorker } from "./protocol.js";

let playground: Playground | undefined;

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  initSync({ module: data.module });
  playground ??= new Playground(data.isPatient);
  postMessage(playground.answer(data.text, data.request));
};
