import { CodeAction, type Command, commands, type Disposable } from "vscode";

/** This is room for many menus, of which only the latest can be open. */
const maxCommands = 500;

/**
 * Gives each code action a command of its own, which takes no arguments.
 *
 * VS Code keeps a command's arguments only until it next asks for actions, which it does unprompted
 * after any cursor move or diagnostic. If that happens just as an action is chosen, the action fails
 * with "Actual command not found". A command without arguments has nothing to lose.
 */
export class ActionCommands implements Disposable {
  /** The one that was offered last comes last. */
  private readonly registered = new Map<string, Disposable>();

  bind(action: CodeAction | Command): void {
    if (action instanceof CodeAction && action.command) {
      action.command = { title: action.command.title, command: this.register(action.command) };
    }
  }

  dispose(): void {
    for (const registration of this.registered.values()) registration.dispose();
  }

  private register({ command, arguments: given = [] }: Command): string {
    // The underscore keeps it out of the lists of commands that users see.
    const id = `_${command} ${JSON.stringify(given)}`;
    const run = () => commands.executeCommand(command, ...(given as unknown[]));
    const registration = this.registered.get(id) ?? commands.registerCommand(id, run);
    this.registered.delete(id);
    this.registered.set(id, registration);
    for (const [oldest, stale] of this.registered) {
      if (this.registered.size <= maxCommands) break;
      stale.dispose();
      this.registered.delete(oldest);
    }
    return id;
  }
}
