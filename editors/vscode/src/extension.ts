import { commands, type ExtensionContext, workspace } from "vscode";
import { Preview } from "./preview/panel";
import { Server } from "./server";

let server: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  server = new Server();
  context.subscriptions.push(
    commands.registerCommand("slide.restartServer", () => server?.restart()),
    commands.registerCommand("slide.quickFix", () => server?.quickFix.open()),
    commands.registerCommand("slide.showPreview", () => {
      if (server) Preview.show(server, context.extensionUri);
    }),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("slide.path")) await server?.restart();
    }),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await server?.shutDown();
}
