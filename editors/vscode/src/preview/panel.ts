import {
  type CancellationToken,
  CancellationTokenSource,
  type Disposable,
  type TextEditor,
  Uri,
  ViewColumn,
  type WebviewPanel,
  window,
  workspace,
} from "vscode";
import type { Server } from "../server";
import { page } from "./page";
import {
  drawRequest,
  fewestLeftRequest,
  harderRequest,
  insertRequest,
  mapRequest,
  type Moves,
  planRequest,
  standingRequest,
} from "./protocol";
import { Subject } from "./subject";

const refreshDelayMs = 50;

const questions = { map: mapRequest, standing: standingRequest, harder: harderRequest };

/** Each of these gets one reply. */
type Request =
  | { type: keyof typeof questions; ticket: number }
  | { type: "undo" | "redo"; ticket: number }
  | { type: "draw"; ticket: number; gesture: unknown };

/** What media/preview.js sends. A `ticket` comes back with each answer. */
type Message =
  | { type: "ready" }
  | { type: "plan"; ticket: number; moves: Moves }
  | { type: "insert"; moves: Moves }
  | Request;

const reasonFor = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** The one preview, which follows the cursor from puzzle to puzzle and from file to file. */
export class Preview {
  private static open?: Preview;

  static show(server: Server, extension: Uri): void {
    const editor = window.activeTextEditor;
    if (Preview.open) {
      Preview.open.panel.reveal(undefined, true);
    } else if (editor?.document.languageId === "slide") {
      Preview.open = new Preview(server, editor, Uri.joinPath(extension, "dist"));
    } else {
      void window.showInformationMessage("Open a .slide file to preview its puzzles.");
    }
  }

  private readonly panel: WebviewPanel;
  private readonly subject: Subject;
  private timer?: NodeJS.Timeout;
  /** The latest search of each kind. */
  private readonly searches = new Map<string, CancellationTokenSource>();
  private isClosed = false;

  private constructor(server: Server, editor: TextEditor, media: Uri) {
    this.panel = window.createWebviewPanel(
      "slide.preview",
      "Puzzle preview",
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, localResourceRoots: [media], retainContextWhenHidden: true },
    );
    this.subject = new Subject(server, editor, (shown) => {
      this.post({ type: "show", shown, file: this.subject.editor.document.uri.toString() });
    });
    const subscriptions: Disposable[] = [
      this.panel.webview.onDidReceiveMessage((message: Message) => this.receive(message)),
      window.onDidChangeActiveTextEditor(this.follow),
      window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (textEditor === window.activeTextEditor) this.follow(textEditor);
      }),
      workspace.onDidChangeTextDocument(({ document }) => {
        if (document === this.subject.editor.document) this.follow(this.subject.editor);
      }),
    ];
    this.panel.onDidDispose(() => {
      Preview.open = undefined;
      this.isClosed = true;
      clearTimeout(this.timer);
      for (const search of this.searches.values()) search.cancel();
      for (const subscription of subscriptions) subscription.dispose();
    });
    this.panel.webview.html = page(this.panel.webview, media);
  }

  private readonly follow = (editor?: TextEditor): void => {
    if (editor?.document.languageId !== "slide") return;
    this.subject.editor = editor;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.subject.refresh().catch((error: unknown) => {
        this.post({ type: "show", shown: { title: "", problem: reasonFor(error) } });
      });
    }, refreshDelayMs);
  };

  private async receive(message: Message): Promise<void> {
    if (message.type === "ready") {
      this.follow(this.subject.editor);
    } else if (message.type === "plan") {
      await this.plan(message.ticket, message.moves).catch((error: unknown) => {
        this.post({ type: "failure", ticket: message.ticket, text: reasonFor(error) });
      });
    } else if (message.type === "insert") {
      const text = await this.subject
        .edit(insertRequest, message.moves)
        .then(() => "The solution was inserted.", reasonFor);
      this.post({ type: "notice", text });
    } else {
      const reply = await this.answer(message).then(
        (result) => ({ result }),
        (error: unknown) => ({ refusal: reasonFor(error) }),
      );
      this.post({ type: "reply", ticket: message.ticket, ...reply });
    }
  }

  private async answer(request: Request): Promise<unknown> {
    switch (request.type) {
      case "draw":
        // What they would find is about the old board.
        for (const kind of ["plan", "harder"]) this.searches.get(kind)?.cancel();
        return this.subject.edit(drawRequest, { gesture: request.gesture });
      case "undo":
      case "redo":
        await this.subject.retrace(request.type);
        this.panel.reveal();
        return;
      default:
        return this.subject.ask(questions[request.type], {}, this.restart(request.type));
    }
  }

  private restart(kind: string): CancellationToken {
    const search = new CancellationTokenSource();
    this.searches.get(kind)?.cancel();
    this.searches.set(kind, search);
    return search.token;
  }

  private async plan(ticket: number, moves: Moves): Promise<void> {
    const token = this.restart("plan");
    const plan = await this.subject.ask(planRequest, moves, token);
    this.post({ type: "plan", ticket, plan });
    if (!plan?.optimal) {
      const text = await this.subject.ask(fewestLeftRequest, moves, token);
      this.post({ type: "remark", ticket, text });
    }
  }

  private post(message: object): void {
    if (!this.isClosed) void this.panel.webview.postMessage(message);
  }
}
