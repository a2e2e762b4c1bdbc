// Joins the documents, the editor, the checker and the board.
import { undo } from "@codemirror/commands";
import type { EditorState } from "@codemirror/state";
import { EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import { BoardPane } from "./board.js";
import { Checker } from "./checker.js";
import { recolour } from "./decorations.js";
import type { Doc } from "./documents.js";
import { createState } from "./editor.js";
import { setUpSharing, type Shared } from "./links.js";
import { setUpList } from "./list.js";
import { accepted, notify, onClick, part, start } from "./page.js";
import { FIRST_EXAMPLE, setUpSources } from "./sources.js";
import { Tab } from "./tab.js";
import { setUpTiles } from "./tiles.js";
import { askAtOnce } from "./workers.js";

const keys = keymap.of([
  { key: "Mod-.", run: () => (part("actions", HTMLElement).querySelector("button")?.focus(), true) },
  { key: "Shift-Alt-f", run: () => (start(checker.format()), true) },
]);
const view = new EditorView({ parent: part("editor", HTMLElement) });
const checker = new Checker(view);
const pane = new BoardPane(async (source, played) => {
  const result = await checker.askInformed(source.text, { kind: "insertPlayed", ...played });
  view.dispatch(accepted(source.text === currentText() ? result : null));
});
const tab = new Tab(FIRST_EXAMPLE, display);
/** The cursor and the edits to undo in each document, so that Undo never brings in another's text. */
const states = new Map<string, EditorState>();

const currentText = () => view.state.doc.toString();
const cursor = () => view.state.selection.main.head;
const isChallenge = () => document.body.classList.contains("is-challenge");

function refresh(hasTextChanged: boolean): void {
  if (isChallenge()) checker.stop();
  else start(hasTextChanged ? checker.check() : checker.listActions());
  start(pane.show(currentText(), cursor(), isChallenge()));
}

function replacesAll({ startState, transactions }: ViewUpdate): boolean {
  const { from, to } = startState.selection.main;
  const isTyped = transactions.some((it) => ["input.type", "input.paste", "delete"].some((event) => it.isUserEvent(event)));
  return isTyped && from < to && to - from === startState.doc.length;
}

function onUpdate(update: ViewUpdate): void {
  if (update.docChanged) tab.edit(currentText(), replacesAll(update));
  if (tab.doc.status !== "untouched") states.set(tab.doc.id, update.state);
  if (update.docChanged || update.selectionSet) refresh(update.docChanged);
}

function display({ id, text }: Doc, link?: Shared): void {
  const known = states.get(id);
  const state = known?.doc.toString() === text ? known : createState(text, [keys, EditorView.updateListener.of(onUpdate)]);
  view.setState(link ? state.update({ selection: { anchor: Math.min(link.at, state.doc.length) } }).state : state);
  view.scrollDOM.scrollTop = view.lineBlockAt(cursor()).top;
  document.body.classList.toggle("is-challenge", link?.isChallenge ?? false);
  pane.clear();
  refresh(true);
  start(recolour(view));
  if (link?.isChallenge && link.mayBeCut) start(warnOfOtherPuzzles(text, cursor()));
}

async function warnOfOtherPuzzles(text: string, at: number): Promise<void> {
  const [shown, last] = await Promise.all([at, text.length].map((at) => askAtOnce(text, { kind: "preview", at })));
  if (shown?.puzzle === last?.puzzle || text !== tab.doc.text) return;
  notify("This link holds several puzzles, and is of a kind that does not show whether it is whole. If it was cut short, another puzzle was meant.");
}

setUpList(tab, () => {
  view.focus();
});
setUpSources(tab);
setUpTiles(tab);
setUpSharing(() => ({ text: currentText(), at: cursor() }));
onClick("undo-edit", () => undo(view));
onClick("leave-challenge", () => {
  document.body.classList.remove("is-challenge");
  refresh(true);
});
// A dialog would be about the document that Back or Forward has left.
addEventListener("popstate", () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
});
start(tab.begin());
