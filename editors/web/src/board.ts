// The pane beside the text, which shows the puzzle at the cursor.
import { part } from "./page.js";
import { Session, type SessionOptions } from "./session.js";
import { askAtOnce } from "./workers.js";

export class BoardPane {
  #session: Session | undefined;
  /** The method that the user chose for the last board. */
  #method: string | undefined;
  #isChallenge = false;
  #showing = new AbortController();
  readonly #style = document.head.appendChild(element("style"));

  constructor(private readonly insert: SessionOptions["insert"]) {}

  /** Takes the board away, so that it is never seen beside another document. */
  clear(): void {
    if (this.#session) this.#method = this.#session.chosenMethod;
    this.#session?.close();
    this.#session = undefined;
    for (const id of ["title", "problem", "board"]) part(id, HTMLElement).replaceChildren();
  }

  /** A game goes on for as long as its board stays the same. While the text has an error, it waits. */
  async show(text: string, at: number, isChallenge: boolean): Promise<void> {
    this.#showing.abort();
    this.#showing = new AbortController();
    const preview = await askAtOnce(text, { kind: "preview", at }, this.#showing.signal);
    const frame = part("board", HTMLElement);
    part("title", HTMLElement).textContent = preview?.title ?? "";
    part("problem", HTMLElement).textContent = preview ? preview.problem : "There is no puzzle in this text yet.";
    frame.inert = !preview?.board;
    if (!preview?.board) return;
    const [old, source] = [this.#session, { text, puzzle: preview.puzzle }];
    if (old && isChallenge === this.#isChallenge && JSON.stringify(old.board) === JSON.stringify(preview.board)) {
      old.source = source;
      return;
    }
    old?.close();
    this.#isChallenge = isChallenge;
    this.#style.textContent = preview.board.style;
    this.#session = new Session(preview.board, source, { isChallenge, method: old ? old.chosenMethod : this.#method, insert: this.insert });
    frame.replaceChildren(this.#session.root);
  }
}
