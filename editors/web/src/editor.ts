// The code editor, with colours, counts, hover and completion from the solver.
import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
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
  // Enter must start a new line after a word that is complete, and in a grid.
  const typed = state.sliceDoc(from, to);
  if (!explicit && (typed === "" || items.some(({ label }) => label === typed))) return null;
  const options = items.map(({ label, markdown }) => ({ label, info: markdown ? () => fromMarkdown(markdown) : undefined }));
  return { from, options };
}

/** The tooltip that F1 is about to show. */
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

export function createState(text: string, more: Extension): EditorState {
  const extensions = [
    lineNumbers(),
    EditorView.lineWrapping,
    history(),
    colours,
    counts,
    hoverTooltip((view, at) => fetched ?? hover(view, at), { hideOnChange: true }),
    autocompletion({ override: [complete], icons: false }),
    EditorView.contentAttributes.of({ "aria-label": "The puzzle's text" }),
    more,
    keymap.of([{ key: "F1", run: (view) => (start(hoverAtCursor(view)), true) }, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
  ];
  return EditorState.create({ doc: text, extensions });
}
