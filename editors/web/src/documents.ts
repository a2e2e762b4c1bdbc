// The documents as one tab has them. No tab writes over a version that it has not seen, and what the browser will not store is held here.
import { newId, read, readAll, type StoredDocument, write } from "./storage.js";

const MAX_NAME_CHARACTERS = 60;

export interface Doc extends Omit<StoredDocument, "isDeleted"> {
  /** An untouched text, such as an example, is nobody's work yet, and so it is neither stored nor listed. */
  status: "untouched" | "stored" | "unstored";
}

/** The documents whose last edits the browser would not store. */
export const unstored = new Set<Doc>();

/** Its lines end as the editor's do, so that the two hold the same text. */
export function untouched(text: string, fileName: string | null = null): Doc {
  return { id: newId(), text: text.replace(/\r\n?/g, "\n"), fileName, edited: 0, status: "untouched" };
}

export const fromStorage = ({ id, text, fileName, edited }: StoredDocument): Doc => ({ id, text, fileName, edited, status: "stored" });

export const findUnstored = (id: string): Doc | undefined => [...unstored].find((it) => it.id === id);

/** Those that are not deleted, with the latest first. */
export function listed(): Doc[] {
  const stored = readAll().filter((it) => !it.isDeleted && !findUnstored(it.id));
  return [...[...unstored].reverse(), ...stored.map(fromStorage)];
}

/** Whether another tab has stored a different text for this document since this tab read or wrote it. */
export function isOvertaken(doc: Doc): boolean {
  const stored = read(doc.id);
  return stored !== undefined && stored.edited !== doc.edited && stored.text !== doc.text;
}

/** Stores the document, as a new one if it has been overtaken. */
export function keep(doc: Doc, edited = Math.max(Date.now(), doc.edited + 1)): void {
  if (isOvertaken(doc)) doc.id = newId();
  if (write({ ...doc, edited, isDeleted: false })) {
    [doc.edited, doc.status] = [edited, "stored"];
    unstored.delete(doc);
  } else {
    doc.status = "unstored";
    unstored.add(doc);
  }
}

/** Stores a text that has come from elsewhere, unless the list has it already. */
export function add(text: string, fileName: string | null = null): Doc {
  const fresh = untouched(text, fileName);
  const doc = listed().find((it) => it.text === fresh.text && it.fileName === fileName) ?? fresh;
  if (doc.status !== "stored") keep(doc);
  return doc;
}

const firstTitle = (text: string) => /^[ \t]*puzzle[ \t]+"((?:[^"\\\n]|\\.)+)"/im.exec(text)?.[1].replace(/\\(.)/g, "$1");

/** Its file's name, or else its first title, or else its first words. */
export function nameOf({ text, fileName }: Pick<Doc, "text" | "fileName">): string {
  const words = (fileName ?? firstTitle(text) ?? text.trimStart().slice(0, 1000)).replace(/\s+/g, " ").trim();
  const characters = Array.from(words || "Empty document");
  return characters.slice(0, MAX_NAME_CHARACTERS).join("") + (characters.length > MAX_NAME_CHARACTERS ? "…" : "");
}

export function fileNameOf({ text, fileName }: Doc): string {
  const words = firstTitle(text)?.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["puzzle"];
  return fileName ?? `${Array.from(words.join("-")).slice(0, MAX_NAME_CHARACTERS).join("")}.slide`;
}
