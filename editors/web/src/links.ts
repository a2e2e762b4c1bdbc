// Links that hold a text in their fragment: `#text=…`, or `#challenge=…&at=N` for the puzzle at that offset.
// The text is UTF-8, compressed by zlib, whose checksum shows damage, and written in base64url.
import { notify, onClick, part } from "./page.js";

const MAX_LINK_CHARACTERS = 100_000;
const MAX_TEXT_BYTES = 1 << 20;
const TOO_LARGE = "This link holds too much text to be opened.";

export interface Shared {
  text: string;
  at: number;
  isChallenge: boolean;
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

/** What the page's address holds, if anything. A link that cannot be read gets a message. */
export async function readLink(): Promise<Shared | undefined> {
  const fields = new URLSearchParams(location.hash.slice(1));
  const encoded = fields.get("challenge") ?? fields.get("text");
  if (encoded === null) return undefined;
  try {
    const at = Math.max(0, Number.parseInt(fields.get("at") ?? "") || 0);
    return { text: await decode(encoded), at, isChallenge: fields.has("challenge") };
  } catch (error) {
    notify(error instanceof RangeError ? TOO_LARGE : "This link is damaged, perhaps because it was cut short.");
    return undefined;
  }
}

export function forgetLink(): void {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

export function setUpSharing(current: () => Omit<Shared, "isChallenge">): void {
  const [link, challenge] = [part("text-link", HTMLInputElement), part("challenge-link", HTMLInputElement)];
  const copied = part("copied", HTMLElement);
  onClick("share", async () => {
    const { text, at } = current();
    const [encoded, page] = [await encode(text), location.href.split("#")[0]];
    if (encoded.length > MAX_LINK_CHARACTERS || new Blob([text]).size > MAX_TEXT_BYTES) {
      throw new Error("This text is too long for a link. Save it as a file instead.");
    }
    link.value = `${page}#text=${encoded}&at=${at}`;
    challenge.value = `${page}#challenge=${encoded}&at=${at}`;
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
