// Links that hold a text in their fragment: `#at=N&text=…`, or `#at=N&challenge=…` for the puzzle at that offset.
// The text is UTF-8, compressed by zlib and written in base64url. It comes last, so that its checksum shows any cut.
import { onClick, part } from "./page.js";
import type { Refusable } from "./protocol.js";

const MAX_LINK_CHARACTERS = 100_000;
const MAX_TEXT_BYTES = 1 << 20;
const TOO_LARGE = "This link holds too much text to be opened.";
const DAMAGED = "This link is damaged, perhaps because it was cut short, so nothing was opened. Ask for the whole link.";

export interface Shared {
  text: string;
  at: number;
  isChallenge: boolean;
  /** Whether the offset may have lost digits. Release 0.2 put it last, where no checksum guards it. */
  mayBeCut: boolean;
}

async function encode(text: string): Promise<string> {
  const compressed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(compressed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function decode(encoded: string): Promise<string> {
  if (encoded.length > MAX_LINK_CHARACTERS) throw new RangeError(TOO_LARGE);
  const bytes = Uint8Array.from(atob(encoded.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  for (let size = 0, next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MAX_TEXT_BYTES) throw new RangeError(TOO_LARGE);
    chunks.push(next.value);
  }
  return new TextDecoder("utf-8", { fatal: true }).decode(await new Blob(chunks).arrayBuffer());
}

export async function readLink(hash: string): Promise<Refusable<Shared>> {
  // A link that is copied from a sentence often takes the punctuation after it along.
  const fragment = hash.slice(1).replace(/[.,;:!?)\]]{1,4}$/, "");
  const fields = new URLSearchParams(fragment);
  const [encoded, at] = [fields.get("challenge") ?? fields.get("text"), Number.parseInt(fields.get("at") ?? "0")];
  if (encoded === null || Number.isNaN(at) || /&a?$/.test(fragment)) return { refusal: DAMAGED };
  try {
    const text = await decode(encoded);
    const couldBeLonger = !fields.has("at") || (at > 0 && 10 * at <= text.length);
    return { text, at: Math.max(0, at), isChallenge: fields.has("challenge"), mayBeCut: couldBeLonger && !fragment.startsWith("at=") };
  } catch (error) {
    return { refusal: error instanceof RangeError ? TOO_LARGE : DAMAGED };
  }
}

export function setUpSharing(current: () => Pick<Shared, "text" | "at">): void {
  const [link, challenge] = [part("text-link", HTMLInputElement), part("challenge-link", HTMLInputElement)];
  const copied = part("copied", HTMLElement);
  onClick("share", async () => {
    const { text, at } = current();
    const [encoded, page] = [await encode(text), location.href.split("#")[0]];
    if (encoded.length > MAX_LINK_CHARACTERS || new Blob([text]).size > MAX_TEXT_BYTES) {
      throw new Error("This text is too long for a link. Save it as a file instead.");
    }
    link.value = `${page}#at=${at}&text=${encoded}`;
    challenge.value = `${page}#at=${at}&challenge=${encoded}`;
    copied.textContent = "";
    part("share-dialog", HTMLDialogElement).showModal();
  });
  for (const [id, input] of [["copy-link", link], ["copy-challenge", challenge]] as const) {
    onClick(id, async () => {
      input.select();
      copied.textContent = "It is selected, for you to copy.";
      await navigator.clipboard.writeText(input.value);
      copied.textContent = "Copied.";
    });
  }
}
