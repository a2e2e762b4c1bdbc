// The list of documents. A deleted one moves to a second list, from which it can be restored.
import { type Doc, findUnstored, fromStorage, listed, nameOf, unstored, untouched } from "./documents.js";
import { onClick, part } from "./page.js";
import { erase, read, readAll, type StoredDocument, write } from "./storage.js";
import type { Tab } from "./tab.js";

const dialog = part("documents-dialog", HTMLDialogElement);
const status = part("documents-status", HTMLElement);
const deleted = part("deleted", HTMLDetailsElement);
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The name, over what tells apart two documents of that name. */
function caption(doc: Doc | StoredDocument, remark: string): Node[] {
  const lines = doc.text.trimEnd().split("\n").length;
  const details = [doc.edited > 0 && dates.format(doc.edited), lines === 1 ? "1 line" : `${lines} lines`, remark].filter(Boolean);
  return [new Text(nameOf(doc)), element("small", { textContent: details.join(" · ") })];
}

/** `act` returns what it has done. */
function actionButton(tab: Tab, textContent: string, doc: Doc | StoredDocument, act: (name: string) => string): HTMLElement {
  const onclick = () => {
    status.textContent = act(`“${nameOf(doc)}”`);
    fill(tab);
  };
  return element("button", { textContent, ariaLabel: `${textContent}: ${nameOf(doc)}`, onclick });
}

/** The document is read afresh, since another tab may have edited it since the list was drawn. */
function setDeleted(id: string, isDeleted: boolean): boolean {
  const stored = read(id);
  return stored !== undefined && write({ ...stored, isDeleted });
}

function row(tab: Tab, doc: Doc): HTMLElement {
  const [isOpen, isUnstored] = [doc.id === tab.doc.id, doc.status === "unstored"];
  const onclick = () => {
    dialog.close();
    const stored = read(doc.id);
    if (!isOpen) tab.open(findUnstored(doc.id) ?? (stored ? fromStorage(stored) : doc));
  };
  const remark = [isOpen && "open", isUnstored && "not stored"].filter(Boolean).join(", ");
  const name = element("button", { className: "entry", ariaCurrent: isOpen ? "true" : null, onclick }, caption(doc, remark));
  const discard = (name: string) => {
    if (!confirm(`Discard your work on ${name} that is not stored?`)) return "";
    unstored.delete(doc);
    tab.leave(doc.id);
    return `Your work on ${name} was discarded.`;
  };
  const remove = (name: string) => {
    if (!setDeleted(doc.id, true)) return `${name} could not be deleted.`;
    tab.leave(doc.id);
    deleted.open = true;
    return `${name} was deleted, and can be restored.`;
  };
  return element("li", {}, [name, isUnstored ? actionButton(tab, "Discard", doc, discard) : actionButton(tab, "Delete", doc, remove)]);
}

function deletedRow(tab: Tab, doc: StoredDocument): HTMLElement {
  const restore = (name: string) => (setDeleted(doc.id, false) ? `${name} was restored.` : `There is no room to restore ${name}.`);
  const destroy = (name: string) => {
    if (!confirm(`Erase ${name} for good? This cannot be undone.`) || !read(doc.id)?.isDeleted) return "";
    erase(doc.id);
    tab.leave(doc.id);
    return `${name} was erased.`;
  };
  const name = element("span", { className: "entry" }, caption(doc, ""));
  return element("li", {}, [name, actionButton(tab, "Restore", doc, restore), actionButton(tab, "Erase", doc, destroy)]);
}

function fill(tab: Tab): void {
  const [rows, deletedRows] = [listed().map((it) => row(tab, it)), readAll().flatMap((it) => (it.isDeleted ? deletedRow(tab, it) : []))];
  part("document-list", HTMLElement).replaceChildren(...(rows.length > 0 ? rows : [element("li", { textContent: "There are none yet." })]));
  part("deleted-list", HTMLElement).replaceChildren(...deletedRows);
  part("deleted-count", HTMLElement).textContent = `Deleted (${deletedRows.length})`;
  deleted.hidden = deletedRows.length === 0;
  // The button that had the keyboard may be gone.
  if (dialog.open && !dialog.contains(document.activeElement)) dialog.querySelector("button")?.focus();
}

export function setUpList(tab: Tab, focusEditor: () => void): void {
  onClick("documents", () => {
    [status.textContent, deleted.open] = ["", false];
    fill(tab);
    dialog.showModal();
  });
  onClick("new-document", () => {
    dialog.close();
    tab.open(untouched(""));
    focusEditor();
  });
  addEventListener("storage", () => {
    if (dialog.open) fill(tab);
  });
}
