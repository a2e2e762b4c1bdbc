// The pane beside the text, in which the puzzle at the cursor is played or drawn.
import { accepted, part, start } from "./page.js";
import type { Played, Source } from "./protocol.js";
import { type GameInProgress, Session } from "./session.js";
import { askAtOnce, Searcher } from "./workers.js";

/** What the pane does to the text. */
export interface TextEdits {
  insert(source: Source, played: Played): Promise<void>;
  draw(source: Source, gesture: Gesture | null): Promise<void>;
  retrace(kind: "undo" | "redo"): void;
  goTo(offset: number): void;
}

/** How a board is to be shown when it is opened. */
export interface Opening {
  isDrawing: boolean;
  method?: string;
  game?: GameInProgress;
}

const suggesting = new Searcher();

export class BoardPane {
  #session: Session | undefined;
  /** The puzzle that is shown, unless it has an error. */
  #current: { source: Source; board: DrawnBoard } | undefined;
  /** The method that the user chose for the last board. */
  #method: string | undefined;
  #resumed: GameInProgress | undefined;
  #isChallenge = false;
  #showing = new AbortController();
  /** It settles once the latest text is shown. */
  #shown: Promise<unknown> = Promise.resolve();
  readonly #picker = part("puzzles", HTMLSelectElement);
  readonly #drawer = new Drawer({
    draw: async (gesture) => {
      await this.edits.draw(this.#source(), gesture);
      await this.#shown;
    },
    retrace: async (kind) => {
      this.edits.retrace(kind);
      await this.#shown;
    },
    harder: async () => {
      const { text, puzzle } = this.#source();
      return accepted(await suggesting.ask(text, { kind: "harder", puzzle }));
    },
    onSwitch: () => {
      this.#fill();
    },
  });

  constructor(private readonly edits: TextEdits) {
    this.#drawer.modes.classList.add("for-author");
    this.#picker.after(this.#drawer.modes);
    this.#picker.onchange = () => {
      edits.goTo(Number(this.#picker.value));
    };
  }

  /** What it would take to show the pane again as it is. */
  get opening(): Opening {
    return { isDrawing: this.#drawer.isOn, method: this.#session?.chosenMethod, game: this.#session?.game };
  }

  /** Takes the board away, so that it is never seen beside another document. */
  clear(): void {
    this.#endSession();
    this.#drawer.reset();
    [this.#current, this.#resumed, this.#picker.hidden] = [undefined, undefined, true];
    for (const id of ["title", "problem", "board"]) part(id, HTMLElement).replaceChildren();
  }

  /** Call it just after a document has been opened. */
  begin({ isDrawing, method, game }: Opening): void {
    [this.#method, this.#resumed] = [method ?? this.#method, game];
    this.#drawer.switchTo(isDrawing);
  }

  show(text: string, at: number, isChallenge: boolean): void {
    this.#showing.abort();
    this.#showing = new AbortController();
    const showing = this.#load(text, at, isChallenge, this.#showing.signal);
    this.#shown = showing.catch(() => undefined);
    start(showing);
  }

  showStanding(standing: Standing | null): void {
    this.#drawer.showStanding(standing);
    part("board", HTMLElement).classList.toggle("is-stale", standing?.isStale ?? false);
  }

  #source(): Source {
    if (!this.#current) throw new Error("The text has an error, which must be put right first.");
    return this.#current.source;
  }

  /** While the text has an error, the last board stays and its game waits. */
  async #load(text: string, at: number, isChallenge: boolean, signal: AbortSignal): Promise<void> {
    const [preview, titles] = await Promise.all([askAtOnce(text, { kind: "preview", at }, signal), askAtOnce(text, { kind: "titles" }, signal)]);
    part("title", HTMLElement).textContent = preview?.title ?? "";
    part("problem", HTMLElement).textContent = preview ? preview.problem : "There is no puzzle in this text yet. Type one, or choose New.";
    part("board", HTMLElement).inert = !preview?.board;
    this.#picker.hidden = titles.length < 2;
    this.#picker.replaceChildren(...titles.map((it, index) => new Option(`${index + 1}. ${it.title}`, `${it.at}`, false, index === preview?.puzzle)));
    if (text !== this.#current?.source.text) suggesting.cancel();
    if (preview && this.#current && preview.puzzle !== this.#current.source.puzzle) this.#drawer.reset();
    if (isChallenge !== this.#isChallenge) this.#endSession();
    this.#isChallenge = isChallenge;
    this.#current = preview?.board ? { source: { text, puzzle: preview.puzzle }, board: preview.board } : undefined;
    this.#fill();
  }

  /** A game goes on for as long as its board stays the same. */
  #fill(): void {
    if (!this.#current) return;
    const { source, board } = this.#current;
    part("board-style", HTMLElement).textContent = board.style;
    if (JSON.stringify(this.#session?.board) !== JSON.stringify(board)) this.#endSession();
    if (this.#session) this.#session.source = source;
    const isDrawing = this.#drawer.isOn && !this.#isChallenge;
    if (isDrawing) {
      this.#session?.pause();
      this.#drawer.show(board, part("title", HTMLElement).textContent);
    }
    const [frame, root] = [part("board", HTMLElement), isDrawing ? this.#drawer.root : (this.#session ??= this.#newSession(source, board)).root];
    if (root.parentNode !== frame) frame.replaceChildren(root);
  }

  #newSession(source: Source, board: DrawnBoard): Session {
    const resumed = this.#resumed;
    this.#resumed = undefined;
    return new Session(board, source, {
      isChallenge: this.#isChallenge,
      method: this.#method,
      resumed,
      insert: (source, played) => this.edits.insert(source, played),
      update: () => this.edits.draw(this.#source(), null),
      startFrom: (steps) => this.#drawer.startFrom(steps),
    });
  }

  #endSession(): void {
    if (this.#session) this.#method = this.#session.chosenMethod;
    this.#session?.close();
    this.#session = undefined;
  }
}
