import { type CancellationToken, type TextEditor, workspace } from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import type { Server } from "../server";
import {
  insertRequest,
  type Moves,
  type PlayRequest,
  previewRequest,
  type Shown,
} from "./protocol";

/** The puzzle at an editor's cursor, and what the server can say of it. */
export class Subject {
  private shown: Shown | null = null;

  constructor(
    private readonly server: Server,
    public editor: TextEditor,
    private readonly onChange: (shown: Shown | null) => void,
  ) {}

  async refresh(): Promise<void> {
    const { document, selection } = this.editor;
    const client = await this.server.client();
    const place = client.code2ProtocolConverter.asTextDocumentPositionParams(
      document,
      selection.active,
    );
    const shown = await client.sendRequest(previewRequest, place);
    if (document === this.editor.document) {
      this.shown = shown;
      this.onChange(shown);
    }
  }

  /** Asks again if the text has changed meanwhile. */
  async ask<Result>(
    request: PlayRequest<Result>,
    moves: Moves,
    token?: CancellationToken,
  ): Promise<Result> {
    for (;;) {
      const client = await this.server.client();
      if (!this.shown) throw new Error("There is no puzzle here.");
      const { version, puzzle } = this.shown;
      const uri = client.code2ProtocolConverter.asUri(this.editor.document.uri);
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

  async insert(moves: Moves): Promise<void> {
    const { document } = this.editor;
    const { version } = document;
    const edit = await this.ask(insertRequest, moves);
    const { protocol2CodeConverter: converter } = await this.server.client();
    const converted = await converter.asWorkspaceEdit(edit);
    if (document.version !== version || !(await workspace.applyEdit(converted))) {
      throw new Error("The text changed before the moves could be inserted. Try again.");
    }
  }
}
