// The code editor, with colours, counts, hover and completion from the solver.
import { acceptCompletion, autocompletion, type CompletionContext, completionKeymap, type CompletionResult } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, redo } from "@codemirror/commands";
import { lintKeymap } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { activateHover, EditorView, hoverTooltip, keymap, lineNumbers, type Tooltip } from "@codemirror/view";
import { micromark } from "micromark";
import { colours, counts } from "./decorations.js";
import { start } from "./page.js";
import { askAtOnce, Searcher } from "./workers.js";

/** micromark writes any HTML in the Markdown as text. */
const fromMarkdown = (markdown: string) => element("div", { className: "markdown", innerHTML: micromark(markdown) });

const hoverSearcher = new Searcher();

async function hover(view: EditorView, at: number): Promise<Tooltip | null> {
  const text = view.state.doc.toString();
  const first = await askAtOnce(text, { kind: "hover", at });
  if (first === null) return null;
  const create = () => {
    const dom = element("div", {}, [fromMarkdown(first.markdown)]);
    const show = (latest: { markdown: string } | null) => {
      if (latest) dom.replaceChildren(fromMarkdown(latest.markdown));
    };
    start(hoverSearcher.ask(text, { kind: "hover", at }, show).then(show));
    return { dom, destroy: () => hoverSearcher.cancel() };
  };
  return { pos: first.from, end: first.to, create };
}

async function complete({ state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
  const { from, to, items } = await askAtOnce(state.doc.toString(), { kind: "complete", at: pos });
  const typed = state.sliceDoc(from, to);
  if (!explicit && (typed === "" || items.some(({ label }) => label === typed))) return null;
  const options = items.map(({ label, markdown }) => ({ label, info: markdown ? () => fromMarkdown(markdown) : undefined }));
  return { from, options };
}

/** The tooltip that a key is about to show. */
let fetched: Tooltip | null = null;

/** CodeMirror drops a hover that is still being fetched when the editor redraws, so this one is fetched first. */
async function hoverAtCursor(view: EditorView): Promise<void> {
  const { doc, selection } = view.state;
  const tooltip = await hover(view, selection.main.head);
  if (tooltip === null || view.state.doc !== doc || !view.state.selection.eq(selection)) return;
  fetched = tooltip;
  activateHover(view, selection.main.head, 1, { until: (change) => change.docChanged || change.selection !== undefined });
  fetched = null;
}

const keys = keymap.of([
  // Enter always starts a new line, since the word before it may be a block's name that a keyword begins with.
  ...completionKeymap.map((binding) => (binding.run === acceptCompletion ? { ...binding, key: "Tab" } : binding)),
  // A Mac's F1 dims its screen.
  { key: "F1", mac: "Mod-k", run: (view) => (start(hoverAtCursor(view)), true) },
  ...defaultKeymap,
  ...historyKeymap,
  // Redo is the same on the board and in the text, on every system.
  { key: "Mod-Shift-z", run: redo, preventDefault: true },
  ...lintKeymap,
]);

export function createState(text: string, more: Extension): EditorState {
  const extensions = [
    lineNumbers(),
    EditorView.lineWrapping,
    history(),
    colours,
    counts,
    hoverTooltip((view, at) => fetched ?? hover(view, at), { hideOnChange: true }),
    autocompletion({ override: [complete], icons: false, defaultKeymap: false }),
    EditorView.contentAttributes.of({ "aria-label": "The puzzle's text" }),
    more,
    keys,
  ];
  return EditorState.create({ doc: text, extensions });
}
