import {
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
import { fewestLeftRequest, mapRequest, type Moves, planRequest } from "./protocol";
import { Subject } from "./subject";

const refreshDelayMs = 50;

/** What media/preview.js sends. A plan's `ticket` comes back with each answer to it. */
type Message =
  | { type: "ready" }
  | { type: "plan"; ticket: number; moves: Moves }
  | { type: "map"; ticket: number }
  | { type: "insert"; moves: Moves };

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
  private planning?: CancellationTokenSource;
  private mapping?: CancellationTokenSource;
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
      this.planning?.cancel();
      this.mapping?.cancel();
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
    } else if (message.type === "map") {
      this.mapping?.cancel();
      const { token } = (this.mapping = new CancellationTokenSource());
      const map = await this.subject.ask(mapRequest, { steps: [] }, token).catch(reasonFor);
      this.post({ type: "map", ticket: message.ticket, map });
    } else {
      const text = await this.subject
        .insert(message.moves)
        .then(() => "The solution was inserted.", reasonFor);
      this.post({ type: "notice", text });
    }
  }

  private async plan(ticket: number, moves: Moves): Promise<void> {
    this.planning?.cancel();
    const { token } = (this.planning = new CancellationTokenSource());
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
