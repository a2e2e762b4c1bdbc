import { setTimeout as sleep } from "node:timers/promises";
import { CodeActionTriggerKind, commands, languages } from "vscode";

/** How long VS Code puts off the light bulb's update while the user's own request is its latest. */
const postponementMs = 500;
/** A busy window runs its timers late. */
const marginMs = 100;

/**
 * Opens the menu of code actions when no timer of the light bulb can close it.
 *
 * VS Code updates the light bulb 250 ms after a cursor move or a diagnostic. The update cancels a
 * request of the user's that is under way, and reports that as "No code actions available". A quick
 * answer makes this rarer, but any answer takes some time.
 */
export class QuickFix {
  /** Until then the user's request is the latest, so updates are put off. */
  private postponesUntil = 0;
  private lastUpdateDue = 0;

  noteRequest(trigger: CodeActionTriggerKind): void {
    const now = performance.now();
    if (trigger === CodeActionTriggerKind.Invoke) {
      this.postponesUntil = Infinity;
    } else if (now < this.postponesUntil) {
      this.lastUpdateDue = now + postponementMs + marginMs;
      this.postponesUntil = Math.min(this.postponesUntil, this.lastUpdateDue);
    }
  }

  async open(): Promise<void> {
    await this.updateLightBulbNow();
    // Nothing drops an update that was put off, so that one must pass.
    await sleep(Math.max(0, this.lastUpdateDue - performance.now()));
    await commands.executeCommand("editor.action.quickFix");
  }

  /** A change of providers makes VS Code drop its timer, and ask the new provider first. */
  private async updateLightBulbNow(): Promise<void> {
    const provider = languages.registerCodeActionsProvider("slide", {
      provideCodeActions: () => {
        this.postponesUntil = 0;
        return [];
      },
    });
    // Messages keep their order, so after a round trip every earlier request has been noted.
    await commands.executeCommand("noop");
    provider.dispose();
  }
}
