import { window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { ActionCommands } from "./action-commands";
import { locateSlidec } from "./locate";
import { reportMissingSlidec } from "./missing";
import { BlockPainter } from "./painter";
import { QuickFix } from "./quick-fix";

const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "slide" }));

const currentSettings = () => ({ slide: workspace.getConfiguration().get<object>("slide") });

/** Owns the `slidec lsp` process. */
export class Server {
  readonly quickFix = new QuickFix();
  private readonly output = window.createOutputChannel("Slide");
  private readonly actionCommands = new ActionCommands();
  private running?: { client: LanguageClient; painter: BlockPainter };
  // Restarts take turns, or two at once would leave a process behind.
  private lastTransition = Promise.resolve();

  restart(): Promise<void> {
    return this.enqueue(async () => {
      await this.stop();
      await this.start();
    });
  }

  /** Waits for a restart that is under way. */
  async client(): Promise<LanguageClient> {
    await this.lastTransition;
    if (!this.running) throw new Error("slidec is not running.");
    return this.running.client;
  }

  async shutDown(): Promise<void> {
    await this.enqueue(() => this.stop());
    this.actionCommands.dispose();
    this.output.dispose();
  }

  private enqueue(transition: () => Promise<void>): Promise<void> {
    this.lastTransition = this.lastTransition.then(transition).catch((error: unknown) => {
      this.log(error);
    });
    return this.lastTransition;
  }

  private async start(): Promise<void> {
    const configuredPath = workspace.getConfiguration("slide").get("path", "").trim();
    const command = locateSlidec(configuredPath);
    if (!command) {
      void reportMissingSlidec(configuredPath);
      return;
    }

    this.log(`Starting ${command}`);
    const client = new LanguageClient(
      "slide",
      "Slide",
      { command, args: ["lsp", "--stdio"] },
      {
        documentSelector,
        outputChannel: this.output,
        initializationOptions: currentSettings,
        middleware: {
          provideCodeActions: async (document, range, context, token, next) => {
            this.quickFix.noteRequest(context.triggerKind);
            const actions = await next(document, range, context, token);
            for (const action of actions ?? []) this.actionCommands.bind(action);
            return actions;
          },
        },
      },
    );
    await client.start();
    this.running = { client, painter: new BlockPainter(client, documentSelector) };
  }

  private async stop(): Promise<void> {
    const running = this.running;
    this.running = undefined;
    running?.painter.dispose();
    // A server that hangs or has crashed must not prevent the next one from starting.
    await running?.client.dispose().catch((error: unknown) => {
      this.log(error);
    });
  }

  private log(message: unknown): void {
    this.output.appendLine(String(message));
  }
}
