// What is drawn in the text: the colour of each word, and each puzzle's counts.
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { start } from "./page.js";
import type { Checked } from "./protocol.js";
import { askAtOnce } from "./workers.js";

/** Decorations that move with the text until the effect replaces them. */
function replaceable() {
  const effect = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (old, change) => change.effects.find((it) => it.is(effect))?.value ?? old.map(change.changes),
    provide: (it) => EditorView.decorations.from(it),
  });
  return { effect, field };
}

const [tokens, labels] = [replaceable(), replaceable()];
let colouring = new AbortController();
/** While the text has an error the last board stays, and so do the colours that its blocks have there. */
const boardColours = new Map<string, { colour?: number; isDark?: boolean }>();

export async function recolour(view: EditorView): Promise<void> {
  colouring.abort();
  colouring = new AbortController();
  const found = await askAtOnce(view.state.doc.toString(), { kind: "tokens", ...view.viewport }, colouring.signal);
  const marks = found.filter(({ from, to }) => from < to).map(({ from, to, kind, ...paint }) => {
    const word = view.state.sliceDoc(from, to);
    if (paint.isOnBoard) boardColours.set(word, paint);
    const { colour, isDark } = (kind === "block" ? boardColours.get(word) : undefined) ?? paint;
    const attributes = colour === undefined ? undefined : { style: `--colour: #${colour.toString(16).padStart(6, "0")}` };
    return Decoration.mark({ class: `token-${kind}${isDark ? " is-dark" : ""}`, attributes }).range(from, to);
  });
  view.dispatch({ effects: tokens.effect.of(Decoration.set(marks, true)) });
}

export const colours: Extension = [
  tokens.field,
  EditorView.updateListener.of((update) => {
    if (update.docChanged || update.viewportChanged) start(recolour(update.view));
  }),
];

class Label extends WidgetType {
  constructor(private readonly text: string) {
    super();
  }

  override eq(other: Label): boolean {
    return other.text === this.text;
  }

  toDOM(): HTMLElement {
    return element("span", { className: "counts", textContent: this.text });
  }
}

export const counts: Extension = labels.field;

export function showCounts(view: EditorView, found: Checked["counts"]): void {
  const widgets = found.map(({ at, label }) => Decoration.widget({ widget: new Label(label), side: 1 }).range(at));
  view.dispatch({ effects: labels.effect.of(Decoration.set(widgets, true)) });
}
