import { isDeepStrictEqual } from "node:util";
import {
  type CancellationToken,
  commands,
  TabInputText,
  type TextDocument,
  type TextEditor,
  ViewColumn,
  window,
  workspace,
} from "vscode";
import { LSPErrorCodes, ResponseError, type WorkspaceEdit } from "vscode-languageclient/node";
import type { Server } from "../server";
import { type Moves, type PlayRequest, previewRequest, type Shown } from "./protocol";

const hasTab = ({ uri }: TextDocument) =>
  window.tabGroups.all
    .flatMap((group) => group.tabs)
    .some(({ input }) => input instanceof TabInputText && input.uri.toString() === uri.toString());

/** The puzzle at an editor's cursor, and what the server can say of it. It outlives the editor. */
export class Subject {
  private last?: { shown: Shown; document: TextDocument };

  constructor(
    private readonly server: Server,
    public editor: TextEditor,
    private readonly onChange: (shown: Shown | null) => void,
  ) {}

  async refresh(): Promise<void> {
    const { editor } = this;
    const document = await this.openDocument();
    const client = await this.server.client();
    const place = client.code2ProtocolConverter.asTextDocumentPositionParams(
      document,
      editor.selection.active,
    );
    const shown = await client.sendRequest(previewRequest, place);
    if (editor.document === this.editor.document) {
      this.last = shown ? { shown, document } : undefined;
      this.onChange(shown);
    }
  }

  /** Asks again if the text has changed meanwhile, provided that the puzzle has not. */
  async ask<Result>(
    request: PlayRequest<Result>,
    moves: Moves,
    token?: CancellationToken,
  ): Promise<Result> {
    const played = this.last?.shown.board;
    for (;;) {
      // The versions of a file start again when it is reopened, so they cannot tell of a change.
      if (this.last?.document.isClosed) await this.refresh();
      const client = await this.server.client();
      if (!this.last) throw new Error("There is no puzzle here.");
      const { version, puzzle, board } = this.last.shown;
      if (!isDeepStrictEqual(board, played)) {
        throw new Error("The puzzle in the file is no longer the one that was shown.");
      }
      const uri = client.code2ProtocolConverter.asUri(this.last.document.uri);
      const play = { ...moves, puzzle, textDocument: { uri, version } };
      try {
        return await client.sendRequest(request, play, token);
      } catch (error) {
        if (!(error instanceof ResponseError) || error.code !== LSPErrorCodes.ContentModified) {
          throw error;
        }
        await this.refresh();
      }
    }
  }

  async edit(request: PlayRequest<WorkspaceEdit>, moves: Moves): Promise<void> {
    const document = await this.openDocument();
    const { version } = document;
    const edit = await this.ask(request, moves);
    const { protocol2CodeConverter: converter } = await this.server.client();
    const converted = await converter.asWorkspaceEdit(edit);
    if (!hasTab(document)) await this.reveal(document, true);
    if (document.version !== version || !(await workspace.applyEdit(converted))) {
      throw new Error("The text changed before the edit could be made. Try again.");
    }
    await this.refresh();
  }

  /** These commands act on whatever has the focus, so the text takes it. */
  async retrace(command: "undo" | "redo"): Promise<void> {
    await this.reveal(await this.openDocument(), false);
    await commands.executeCommand(command);
    await this.refresh();
  }

  private async reveal(document: TextDocument, preserveFocus: boolean): Promise<void> {
    const { selection, viewColumn: own } = this.editor;
    const viewColumn = hasTab(document) ? own : ViewColumn.Beside;
    this.editor = await window.showTextDocument(document, { viewColumn, preserveFocus, selection });
  }

  /** The server knows only open files, so one that was closed is opened again, without a tab. */
  private async openDocument(): Promise<TextDocument> {
    const { document } = this.editor;
    if (!document.isClosed) return document;
    if (document.isUntitled) throw new Error("This puzzle's text was closed without being saved.");
    return workspace.openTextDocument(document.uri);
  }
}
