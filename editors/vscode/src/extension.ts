import { commands, type ExtensionContext, languages, workspace } from "vscode";
import { Preview } from "./preview/panel";
import { Server } from "./server";
import { snippetProvider } from "./snippets";

let server: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  server = new Server();
  context.subscriptions.push(
    commands.registerCommand("slide.restartServer", () => server?.restart()),
    commands.registerCommand("slide.quickFix", () => server?.quickFix.open()),
    commands.registerCommand("slide.showPreview", () => {
      if (server) Preview.show(server, context.extensionUri);
    }),
    languages.registerCompletionItemProvider("slide", snippetProvider),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("slide.path")) await server?.restart();
    }),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await server?.shutDown();
}
