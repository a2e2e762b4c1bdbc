// Which document this tab shows. Each one that is opened gets an entry in the tab's history, which Back, Forward and a reload return to.
import { add, type Doc, findUnstored, fromStorage, isOvertaken, keep, listed, nameOf, unstored, untouched } from "./documents.js";
import { readLink, type Shared } from "./links.js";
import { notify, part, start } from "./page.js";
import { migrateSingleText, read } from "./storage.js";

const SITE_TITLE = document.title;

/** The state of an entry in the history. It holds the whole document only if the storage does not. */
type Entry = Doc | { id: string; status?: undefined };

export class Tab {
  #doc = untouched("");
  /** It counts what has been opened, so that a link which was slow to read does not replace a later document. */
  #visits = 0;

  /** `firstText` is shown where there is no document to return to. */
  constructor(
    private readonly firstText: string,
    private readonly display: (doc: Doc, link?: Shared) => void,
  ) {}

  get doc(): Doc {
    return this.#doc;
  }

  async begin(): Promise<void> {
    addEventListener("popstate", () => {
      start(this.#followHistory());
    });
    // A page that was asleep has missed the events of the storage.
    for (const event of ["storage", "pageshow", "visibilitychange"]) {
      addEventListener(event, () => {
        this.#catchUp();
      });
    }
    addEventListener("beforeunload", (event) => {
      if (unstored.size > 0) event.preventDefault();
    });
    migrateSingleText((text) => add(text).status === "stored");
    await this.#followHistory();
  }

  open(doc: Doc): void {
    if (doc.id !== this.#doc.id) history.pushState(null, "");
    this.#show(doc);
  }

  /** Call it after every edit. */
  edit(text: string, replacesAll: boolean): void {
    notify("");
    this.#catchUp();
    // Whoever replaces the whole text is writing something else, and may not think of the old text as at risk.
    if (replacesAll) {
      if (this.#doc.status !== "untouched") history.pushState(null, "");
      this.#doc = untouched("");
    }
    this.#doc.text = text;
    keep(this.#doc);
    this.#remember();
  }

  /** Call it after a document has been deleted or discarded, which may have made room for others. */
  leave(id: string): void {
    for (const doc of [...unstored]) keep(doc);
    if (id === this.#doc.id) this.#show(this.#latest());
    else if (this.#doc.status === "untouched") this.#warn();
    else this.#remember();
  }

  #latest(): Doc {
    return listed().at(0) ?? untouched(this.firstText);
  }

  async #followHistory(): Promise<void> {
    const [visit, entry] = [++this.#visits, history.state as Entry | null];
    if (location.hash === "") {
      if (entry) this.#returnTo(entry);
      else this.#show(this.#latest());
      return;
    }
    const link = await readLink(location.hash);
    if (visit !== this.#visits) return;
    const isRefused = "refusal" in link;
    this.#take(untouched(isRefused ? "" : link.text), isRefused ? undefined : link);
    document.title = SITE_TITLE;
    this.#warn();
    if (isRefused) notify(link.refusal);
  }

  #returnTo(entry: Entry): void {
    // A text of release 0.2 that could not be carried over gets a new id on each visit.
    const twin = entry.status === "unstored" ? [...unstored].find((it) => it.text === entry.text) : undefined;
    const [held, stored] = [findUnstored(entry.id) ?? twin, read(entry.id)];
    if (held) {
      this.#show(held);
    } else if (entry.status === "unstored") {
      keep(entry);
      this.#show(entry);
    } else if (stored && entry.status !== "untouched") {
      this.#show(fromStorage(stored));
      if (stored.isDeleted) notify("This document has been deleted. An edit restores it.");
    } else {
      this.#show(entry.status ? entry : untouched(""));
      if (!entry.status) notify("This document has been erased.");
    }
  }

  #show(doc: Doc): void {
    this.#take(doc);
    this.#remember();
  }

  #take(doc: Doc, link?: Shared): void {
    this.#visits++;
    this.#doc = doc;
    notify("");
    this.display(doc, link);
  }

  /** Keeps this tab's text from being lost to what another tab has done to the document. */
  #catchUp(): void {
    const doc = this.#doc;
    if (doc.status !== "stored") return;
    if (isOvertaken(doc)) {
      keep(doc, doc.edited);
      this.#remember();
      notify("Another tab has edited this document, so this tab now has a copy of its own. Both are under Documents.");
    } else if (!read(doc.id)) {
      doc.status = "untouched";
      this.#remember();
    }
  }

  /** Makes the current entry of the history lead to the document, and no longer to any link that it came from. */
  #remember(): void {
    const doc = this.#doc;
    this.#warn();
    document.title = `${nameOf(doc)} – ${SITE_TITLE}`;
    const old = history.state as Entry | null;
    // Browsers limit how often the history may change, so it is not written at every key.
    if (doc.status === "stored" && old?.id === doc.id && !old.status) return;
    history.replaceState(doc.status === "stored" ? { id: doc.id } : doc, "", location.pathname + location.search);
  }

  #warn(): void {
    const names = [...unstored].map((it) => `“${nameOf(it)}”`).join(", ");
    const warning =
      unstored.size === 0
        ? ""
        : `This browser's storage is full or switched off, so closing this tab would lose your work on ${names}. ` +
          "Save it as a file, or make room under Documents.";
    const line = part("unstored", HTMLElement);
    // A screen reader would read the line out again at every key.
    if (line.textContent !== warning) line.textContent = warning;
  }
}
