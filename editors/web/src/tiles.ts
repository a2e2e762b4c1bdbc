// The dialog for learning numbered tiles, from which a board is shuffled or a race is run.
import { accepted, onClick, part, start } from "./page.js";
import type { Shuffled } from "./protocol.js";
import { race, stopRace } from "./race.js";
import { askAtOnce } from "./workers.js";

/** What the dialog says of a method. */
export const aboutMethod = (method: string): string => document.getElementById(`about-${method}`)?.textContent ?? "";

export function setUpTiles(open: (text: string, method: string) => void): void {
  const [dialog, form] = [part("learn-dialog", HTMLDialogElement), part("size", HTMLFormElement)];
  const shuffle = async (board: Shuffled, method: string) => {
    const { text } = accepted(await askAtOnce("", { kind: "shuffle", ...board }));
    dialog.close();
    open(text, method);
  };
  form.onsubmit = (event) => {
    if (event.submitter?.hasAttribute("formmethod")) return;
    event.preventDefault();
    const { rows, columns, method } = Object.fromEntries(new FormData(form)) as Record<string, string>;
    const board = { rows: Number(rows), columns: Number(columns), seed: Math.floor(Math.random() * 1e9) };
    start(event.submitter?.getAttribute("value") === "race" ? race(board) : shuffle(board, method));
  };
  onClick("learn", () => {
    dialog.showModal();
  });
  onClick("stop-race", stopRace);
}
