// Checks the text as it changes, and lists its problems and the actions at the cursor.
import { setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import { showCounts } from "./decorations.js";
import { accepted, notify, onClick, part, start } from "./page.js";
import type { Action, Checked, Kind, Request, Result } from "./protocol.js";
import { askAtOnce, Searcher } from "./workers.js";

const MAX_LISTED_PROBLEMS = 20;

export class Checker {
  readonly #checking = new Searcher();
  readonly #editing = new Searcher();
  /** The text whose findings only the patient worker has, if any. */
  #slowText: string | undefined;
  #listing = new AbortController();
  readonly #activities = new Map<Searcher, string>();

  constructor(private readonly view: EditorView) {
    onClick("stop", () => {
      this.stop();
      notify("The search was stopped. An edit starts it again.");
    });
    onClick("format", () => this.format());
  }

  get #text(): string {
    return this.view.state.doc.toString();
  }

  /** Call it whenever the text has changed. */
  async check(): Promise<void> {
    this.stop();
    const text = this.#text;
    this.#slowText = undefined;
    const request = { kind: "check", at: this.view.state.selection.main.head } as const;
    const checked = await this.#checking.ask(text, request, (partial) => {
      this.#setActivity(this.#checking, "Searching…");
      this.#show(partial);
    });
    if (this.#activities.has(this.#checking)) this.#slowText = text;
    this.#setActivity(this.#checking, undefined);
    this.#show(checked);
  }

  stop(): void {
    this.#listing.abort();
    for (const searcher of [this.#checking, this.#editing]) {
      searcher.cancel();
      this.#setActivity(searcher, undefined);
    }
  }

  /** Asks the worker that knows most about this text. */
  async askInformed<K extends Kind>(text: string, request: Request<K>, signal?: AbortSignal): Promise<Result<K>> {
    if (text !== this.#slowText) return askAtOnce(text, request, signal);
    // The signal is not passed on, since ending that worker would lose its findings.
    const { result } = await this.#checking.worker.ask(text, request);
    signal?.throwIfAborted();
    return result;
  }

  /** Call it whenever the cursor has moved. */
  async listActions(): Promise<void> {
    this.#listing.abort();
    this.#listing = new AbortController();
    const [text, at] = [this.#text, this.view.state.selection.main.head];
    const actions = await this.askInformed(text, { kind: "actions", at }, this.#listing.signal);
    const button = (action: Action) => {
      const onclick = () => {
        start(this.#apply(text, action));
      };
      return element("button", { textContent: action.title, className: action.isFix ? "fix" : "", onclick });
    };
    const list = part("actions", HTMLElement);
    const focused = list.querySelector(":focus")?.textContent;
    const buttons = actions.map(button);
    list.replaceChildren(...buttons);
    buttons.find((it) => it.textContent === focused)?.focus();
  }

  async format(): Promise<void> {
    const text = this.#text;
    const changes = await askAtOnce(text, { kind: "format" });
    if (changes === null) notify("The text has a syntax error, so it was not formatted.");
    else if (text === this.#text) this.view.dispatch({ changes });
  }

  async #apply(text: string, { edit }: Action): Promise<void> {
    const result = await this.#editing.ask(text, { kind: "edit", edit }, () => {
      this.#setActivity(this.#editing, "Working out the edit…");
    });
    this.#setActivity(this.#editing, undefined);
    this.view.dispatch({ ...accepted(text === this.#text ? result : null), scrollIntoView: true });
    this.view.focus();
  }

  #setActivity(searcher: Searcher, activity: string | undefined): void {
    if (activity === undefined) this.#activities.delete(searcher);
    else this.#activities.set(searcher, activity);
    part("activity", HTMLElement).textContent = [...this.#activities.values()].at(-1) ?? "";
    part("stop", HTMLElement).hidden = this.#activities.size === 0;
  }

  #show({ diagnostics, counts }: Checked): void {
    const { view } = this;
    view.dispatch(setDiagnostics(view.state, diagnostics));
    showCounts(view, counts);
    const items = diagnostics.slice(0, MAX_LISTED_PROBLEMS).map(({ from, severity, message }) => {
      const onclick = () => {
        view.dispatch({ selection: { anchor: Math.min(from, view.state.doc.length) }, scrollIntoView: true });
      };
      const textContent = `Line ${view.state.doc.lineAt(from).number}, ${severity}: ${message}`;
      return element("li", {}, [element("button", { className: severity, textContent, onclick })]);
    });
    const more = diagnostics.length - items.length;
    part("problems", HTMLElement).replaceChildren(...items, ...(more > 0 ? [element("li", { textContent: `and ${more} more` })] : []));
    start(this.listActions());
  }
}
