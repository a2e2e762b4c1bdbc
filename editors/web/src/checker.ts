// Checks the text as it changes, and makes the edits that need the solver.
import { isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import { showCounts } from "./decorations.js";
import { accepted, notify, onClick, part, start } from "./page.js";
import { listProblems } from "./problems.js";
import type { Action, Checked, Edited, Kind, Request, Result } from "./protocol.js";
import { askAtOnce, Searcher } from "./workers.js";

export class Checker {
  readonly #checking = new Searcher();
  readonly #editing = new Searcher();
  /** The text whose findings only the patient worker has, if any. */
  #slowText: string | undefined;
  #asking = new AbortController();
  readonly #activities = new Map<Searcher, string>();

  constructor(
    private readonly view: EditorView,
    private readonly showStanding: (standing: Standing | null) => void,
  ) {
    onClick("stop", () => {
      this.stop();
      showStanding({ headline: "the search was stopped", isStale: false });
      notify("The search was stopped. An edit starts it again.");
    });
    onClick("format", () => this.format());
    onClick("list-actions", () => this.listActions());
  }

  get #text(): string {
    return this.view.state.doc.toString();
  }

  get #cursor(): number {
    return this.view.state.selection.main.head;
  }

  /** Call it whenever the text has changed. */
  async check(): Promise<void> {
    this.stop();
    const text = this.#text;
    this.#slowText = undefined;
    const checked = await this.#checking.ask(text, { kind: "check", at: this.#cursor }, (partial) => {
      this.#setActivity(this.#checking, "Searching…");
      this.#show(partial);
    });
    if (this.#activities.has(this.#checking)) this.#slowText = text;
    this.#setActivity(this.#checking, undefined);
    this.#show(checked);
  }

  stop(): void {
    this.#asking.abort();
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
  async followCursor(): Promise<void> {
    this.#asking.abort();
    this.#asking = new AbortController();
    this.showStanding(await this.askInformed(this.#text, { kind: "standing", at: this.#cursor }, this.#asking.signal));
  }

  /** The list is made once, so nothing in it moves as searches end. */
  async listActions(): Promise<void> {
    const [text, dialog] = [this.#text, part("actions-dialog", HTMLDialogElement)];
    const actions = await this.askInformed(text, { kind: "actions", at: this.#cursor });
    if (actions.length === 0) throw new Error("There are no actions at the cursor. A puzzle with a target has some.");
    const button = ({ title, isFix, edit }: Action) => {
      const onclick = () => {
        dialog.close();
        this.view.focus();
        start(this.edit(text, { kind: "edit", edit }, true));
      };
      return element("button", { textContent: title, className: isFix ? "fix" : "", onclick });
    };
    part("actions", HTMLElement).replaceChildren(...actions.map(button));
    dialog.showModal();
  }

  async format(): Promise<void> {
    const text = this.#text;
    const changes = await askAtOnce(text, { kind: "format" });
    if (changes === null) notify("The text has a syntax error, so it was not formatted.");
    else this.apply(text, { changes });
  }

  async edit(text: string, request: Request<"edit"> | Request<"draw">, scrollIntoView = false): Promise<void> {
    const result = await this.#editing.ask<"edit" | "draw">(text, request, () => {
      this.#setActivity(this.#editing, "Working out the edit…");
    });
    this.#setActivity(this.#editing, undefined);
    this.apply(text, result, scrollIntoView);
  }

  /** Makes an edit that was worked out for this text, as one step for Undo. */
  apply(text: string, edited: Edited, scrollIntoView = false): void {
    this.view.dispatch({ ...accepted(text === this.#text ? edited : null), annotations: isolateHistory.of("full"), scrollIntoView });
  }

  #setActivity(searcher: Searcher, activity: string | undefined): void {
    if (activity === undefined) this.#activities.delete(searcher);
    else this.#activities.set(searcher, activity);
    part("activity", HTMLElement).textContent = [...this.#activities.values()].at(-1) ?? "";
    part("stop", HTMLElement).hidden = this.#activities.size === 0;
  }

  #show({ diagnostics, counts }: Checked): void {
    const [{ view }, text] = [this, this.#text];
    view.dispatch(setDiagnostics(view.state, diagnostics));
    showCounts(view, counts);
    listProblems(view, diagnostics, (changes) => {
      this.apply(text, { changes });
    });
    start(this.followCursor());
  }
}
