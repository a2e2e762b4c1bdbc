// Joins the documents, the editor, the checker and the board.
import { redo, undo } from "@codemirror/commands";
import type { EditorState } from "@codemirror/state";
import { EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import { BoardPane, type Opening } from "./board.js";
import { Checker } from "./checker.js";
import { recolour } from "./decorations.js";
import { type Doc, untouched } from "./documents.js";
import { createState } from "./editor.js";
import { FIRST_EXAMPLE, setUpGallery } from "./gallery.js";
import { setUpSharing, type Shared } from "./links.js";
import { setUpList } from "./list.js";
import { notify, onClick, part, setUpPage, start } from "./page.js";
import { keepOverReload, viewBeforeReload } from "./reload.js";
import { setUpSources } from "./sources.js";
import { Tab } from "./tab.js";
import { setUpTiles } from "./tiles.js";
import { askAtOnce } from "./workers.js";

const keys = keymap.of([
  { key: "Mod-.", run: () => (start(checker.listActions()), true) },
  // On a Mac, Option with a letter types a character.
  { key: "Shift-Alt-f", mac: "Mod-Shift-f", run: () => (start(checker.format()), true) },
]);
const view = new EditorView({ parent: part("editor", HTMLElement) });
const checker: Checker = new Checker(view, (standing) => {
  pane.showStanding(standing);
});
const pane = new BoardPane({
  async insert({ text }, played) {
    checker.apply(text, await checker.askInformed(text, { kind: "insertPlayed", ...played }));
    notify("The solution was written into the text.");
  },
  draw: ({ text, puzzle }, gesture) => checker.edit(text, { kind: "draw", puzzle, gesture }),
  retrace: (kind) => ({ undo, redo })[kind](view),
  goTo,
});
const tab = new Tab(FIRST_EXAMPLE, display);
/** The cursor and the edits to undo in each document, so that Undo never brings in another's text. */
const states = new Map<string, EditorState>();

const currentText = () => view.state.doc.toString();
const cursor = () => view.state.selection.main.head;
const isChallenge = () => document.body.classList.contains("is-challenge");

function refresh(hasTextChanged: boolean): void {
  pane.show(currentText(), cursor(), isChallenge());
  if (isChallenge()) checker.stop();
  else start(hasTextChanged ? checker.check() : checker.followCursor());
}

function goTo(offset: number): void {
  view.dispatch({ selection: { anchor: Math.min(offset, view.state.doc.length) } });
  // The editor's own way of scrolling would also move the page, and take the board out of view.
  view.scrollDOM.scrollTop = view.lineBlockAt(cursor()).top;
}

function openAfresh(text: string, opening: Opening): void {
  tab.open(untouched(text));
  pane.begin(opening);
  // On a phone, this leaves the whole window to the board.
  if (matchMedia("(max-width: 40rem)").matches) part("board-pane", HTMLElement).scrollIntoView();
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
setUpPage();
setUpGallery((text, isDrawing) => {
  openAfresh(text, { isDrawing });
});
setUpTiles((text, method) => {
  openAfresh(text, { isDrawing: false, method });
});
setUpSharing(() => ({ text: currentText(), at: cursor() }));
onClick("undo-edit", () => undo(view));
onClick("redo-edit", () => redo(view));
onClick("leave-challenge", () => {
  document.body.classList.remove("is-challenge");
  refresh(true);
});
// A dialog would be about the document that Back or Forward has left.
addEventListener("popstate", () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
});

async function begin(): Promise<void> {
  const before = viewBeforeReload();
  await tab.begin();
  if (before) {
    pane.begin(before);
    goTo(before.at);
  }
  keepOverReload(() => ({ ...pane.opening, at: cursor() }));
}

start(begin());
