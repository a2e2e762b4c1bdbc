import {
  type DocumentSelector,
  languages,
  Range,
  type TextEditor,
  window,
  workspace,
} from "vscode";
import {
  type Disposable,
  type LanguageClient,
  SemanticTokensRangeRequest,
} from "vscode-languageclient/node";
import { decodeTokens, joinCells, type Span } from "./spans";
import { createCellStyles } from "./styles";

const repaintDelayMs = 30;
const linesBeyondView = 200;

/**
 * Fills blocks with the colours that the server's semantic tokens assign. It uses decorations,
 * since token styles can neither have a background nor tell a light theme from a dark one.
 */
export class BlockPainter implements Disposable {
  private readonly styles = createCellStyles();
  private readonly subscriptions: Disposable[];
  private timer?: NodeJS.Timeout;
  private disposed = false;

  constructor(
    private readonly client: LanguageClient,
    private readonly selector: DocumentSelector,
  ) {
    const schedule = () => {
      this.schedule();
    };
    this.subscriptions = [
      client.onDidChangeState(schedule),
      window.onDidChangeVisibleTextEditors(schedule),
      window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
        if (languages.match(selector, textEditor.document)) schedule();
      }),
      workspace.onDidChangeConfiguration(schedule),
      // A change of language arrives as an open.
      workspace.onDidOpenTextDocument(schedule),
      workspace.onDidChangeTextDocument(({ document }) => {
        if (languages.match(selector, document)) schedule();
      }),
    ];
    schedule();
  }

  dispose(): void {
    this.disposed = true;
    clearTimeout(this.timer);
    for (const disposable of [...this.subscriptions, ...this.styles.values()]) {
      disposable.dispose();
    }
  }

  private schedule(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      for (const editor of window.visibleTextEditors) {
        this.paint(editor).catch((error: unknown) => {
          this.client.warn("Could not colour the blocks.", error, false);
        });
      }
    }, repaintDelayMs);
  }

  private async paint(editor: TextEditor): Promise<void> {
    const { document } = editor;
    const { version } = document;
    const wanted =
      this.client.isRunning() &&
      languages.match(this.selector, document) > 0 &&
      workspace.getConfiguration("slide").get("blockColors", true);
    const spans = wanted ? await this.spansNearView(editor) : [];
    if (this.disposed || document.version !== version) {
      return;
    }
    const runs = joinCells(spans, document);
    for (const [tokenType, style] of this.styles) {
      const ranges = runs.filter((run) => run.tokenType === tokenType).map((run) => run.range);
      editor.setDecorations(style, ranges);
    }
  }

  private async spansNearView({ document, visibleRanges }: TextEditor): Promise<Span[]> {
    const provider = this.client.initializeResult?.capabilities.semanticTokensProvider;
    if (!provider) {
      return [];
    }
    const firstLine = Math.max(0, (visibleRanges[0]?.start.line ?? 0) - linesBeyondView);
    const lastLine = (visibleRanges.at(-1)?.end.line ?? 0) + linesBeyondView;
    const nearView = document.validateRange(new Range(firstLine, 0, lastLine, 0));

    const converter = this.client.code2ProtocolConverter;
    const textDocument = converter.asTextDocumentIdentifier(document);
    const range = converter.asRange(nearView);
    const request = SemanticTokensRangeRequest.type;
    const tokens = await this.client.sendRequest(request, { textDocument, range });
    const spans = decodeTokens(tokens?.data ?? [], provider.legend.tokenTypes);
    return spans.filter((span) => nearView.contains(span.range));
  }
}
