import { window, workspace } from "vscode";
import { DidChangeConfigurationNotification, LanguageClient } from "vscode-languageclient/node";
import { locateSlidec } from "./locate";
import { reportMissingSlidec } from "./missing";
import { BlockPainter } from "./painter";

const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "slide" }));

const currentSettings = () => ({ slide: workspace.getConfiguration().get<object>("slide") });

/** Owns the `slidec lsp` process. */
export class Server {
  private readonly output = window.createOutputChannel("Slide");
  private running?: { client: LanguageClient; painter: BlockPainter };
  // Restarts take turns, or two at once would leave a process behind.
  private lastTransition = Promise.resolve();

  restart(): Promise<void> {
    return this.enqueue(async () => {
      await this.stop();
      await this.start();
    });
  }

  sendSettings(): Promise<void> {
    return this.enqueue(async () => {
      await this.running?.client.sendNotification(DidChangeConfigurationNotification.type, {
        settings: currentSettings(),
      });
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
