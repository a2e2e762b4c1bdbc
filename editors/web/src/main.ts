// Joins the editor, the checker and the board.
import { isolateHistory, undo } from "@codemirror/commands";
import { Annotation } from "@codemirror/state";
import { EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import { BoardPane } from "./board.js";
import { Checker } from "./checker.js";
import { recolour } from "./decorations.js";
import { createEditor } from "./editor.js";
import { forgetLink, readLink, setUpSharing } from "./links.js";
import { accepted, notify, onClick, part, start } from "./page.js";
import type { MadeText } from "./protocol.js";
import { setUpSources, storedText, storeText } from "./sources.js";
import { setUpTiles } from "./tiles.js";

/** It marks a text from a link, which replaces the stored one only once it has been edited. */
const fromLink = Annotation.define<boolean>();

const keys = keymap.of([
  { key: "Mod-.", run: () => (part("actions", HTMLElement).querySelector("button")?.focus(), true) },
  { key: "Shift-Alt-f", run: () => (start(checker.format()), true) },
]);
const view = createEditor(part("editor", HTMLElement), storedText(), [keys, EditorView.updateListener.of(onUpdate)]);
const checker = new Checker(view);
const pane = new BoardPane(async (source, played) => {
  const result = await checker.askInformed(source.text, { kind: "insertPlayed", ...played });
  view.dispatch(accepted(source.text === currentText() ? result : null));
});

const currentText = () => view.state.doc.toString();
const cursor = () => view.state.selection.main.head;
const isChallenge = () => document.body.classList.contains("is-challenge");

function refresh(hasTextChanged: boolean): void {
  if (isChallenge()) checker.stop();
  else start(hasTextChanged ? checker.check() : checker.listActions());
  start(pane.show(currentText(), cursor(), isChallenge()));
}

function onUpdate({ docChanged, selectionSet, transactions }: ViewUpdate): void {
  if (docChanged && !transactions.some((it) => it.annotation(fromLink))) {
    notify("");
    forgetLink();
    storeText(currentText());
  }
  if (docChanged || selectionSet) refresh(docChanged);
}

/** It is one edit, so Undo brings the old text back. */
function replace({ text, notes }: MadeText, at = 0, isFromLink = false): void {
  const insert = view.state.toText(text);
  view.dispatch({
    changes: { from: 0, to: view.state.doc.length, insert },
    selection: { anchor: Math.min(at, insert.length) },
    annotations: [isolateHistory.of("full"), fromLink.of(isFromLink)],
    scrollIntoView: true,
  });
  if (notes.length > 0) notify(notes.slice(0, 5).join("\n") + (notes.length > 5 ? `\nand ${notes.length - 5} more notes` : ""));
}

async function followLink(): Promise<void> {
  notify("");
  const shared = await readLink();
  document.body.classList.toggle("is-challenge", shared?.isChallenge ?? false);
  if (shared) replace({ text: shared.text, notes: [] }, shared.at, true);
  else refresh(true);
}

setUpSources(currentText, replace);
setUpTiles(replace);
setUpSharing(() => ({ text: currentText(), at: cursor() }));
onClick("undo-edit", () => undo(view));
onClick("leave-challenge", () => {
  document.body.classList.remove("is-challenge");
  refresh(true);
});
addEventListener("hashchange", () => {
  start(followLink());
});
start(recolour(view));
start(followLink());
