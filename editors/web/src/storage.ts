// The documents in the browser's local storage, which is written at once, so that a reload at any moment loses nothing.
// Each has a key of its own and there is no index, so tabs that write different documents cannot undo each other's work.

const PREFIX = "slidec.document.";
/** Release 0.2 kept its one text under this key. */
const SINGLE_TEXT_KEY = "slidec.text";

export interface StoredDocument {
  id: string;
  text: string;
  /** The name to save it under, if it came from a file. */
  fileName: string | null;
  /** The time of the last edit, in milliseconds since 1970. It grows with every edit, so it also tells versions apart. */
  edited: number;
  isDeleted: boolean;
}

/** Any use of the storage throws where the browser refuses it, and a write throws when it is full. */
export function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

// `crypto.randomUUID` is missing from a page that is served without HTTPS.
export const newId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** An entry that is not a document is passed over, and left as it is. */
export function read(id: string): StoredDocument | undefined {
  const fields = attempt(() => JSON.parse(localStorage.getItem(PREFIX + id) ?? "") as Partial<StoredDocument> | null);
  if (typeof fields?.text !== "string") return undefined;
  return { id, text: fields.text, fileName: fields.fileName ?? null, edited: fields.edited ?? 0, isDeleted: fields.isDeleted ?? false };
}

/** The last to be edited comes first. */
export function readAll(): StoredDocument[] {
  const keys = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
  return keys.flatMap((key) => read(key.slice(PREFIX.length)) ?? []).sort((a, b) => b.edited - a.edited);
}

/** Returns whether the browser took it. `isDeleted` is always written, so that deleting needs no free space. */
export function write({ id, text, fileName, edited, isDeleted }: StoredDocument): boolean {
  const value = JSON.stringify({ text, fileName, edited, isDeleted });
  return attempt(() => (localStorage.setItem(PREFIX + id, value), true)) ?? false;
}

export function erase(id: string): void {
  localStorage.removeItem(PREFIX + id);
}

/** Offers the text that release 0.2 stored, if there is one, to `store`. It stays where it was unless that returns true. */
export function migrateSingleText(store: (text: string) => boolean): void {
  const text = attempt(() => localStorage.getItem(SINGLE_TEXT_KEY));
  if (typeof text !== "string") return;
  // There may be no room to hold the text twice.
  localStorage.removeItem(SINGLE_TEXT_KEY);
  if (!store(text)) localStorage.setItem(SINGLE_TEXT_KEY, text);
}
