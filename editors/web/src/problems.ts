// The list of problems under the text, each with its fixes.
import type { EditorView } from "@codemirror/view";
import { part, start } from "./page.js";
import type { Change, Problem } from "./protocol.js";

const MAX_LISTED = 20;

/** The problems on the page, in their order there. */
let listed: string[] = [];

const keyOf = ({ from, message }: Problem) => `${from} ${message}`;

export function listProblems(view: EditorView, problems: Problem[], fix: (changes: Change[]) => void): void {
  // What a search finds later goes below, so that no button moves under the pointer.
  const isListed = (problem: Problem) => listed.includes(keyOf(problem));
  const kept = problems.filter(isListed).sort((a, b) => listed.indexOf(keyOf(a)) - listed.indexOf(keyOf(b)));
  const shown = [...kept, ...problems.filter((it) => !isListed(it))].slice(0, MAX_LISTED);
  listed = shown.map(keyOf);
  const items = shown.map(({ from, severity, message, fixes }) => {
    const onclick = () => {
      view.dispatch({ selection: { anchor: Math.min(from, view.state.doc.length) }, scrollIntoView: true });
    };
    const textContent = `Line ${view.state.doc.lineAt(from).number}, ${severity}: ${message}`;
    const buttons = fixes.map(({ title, changes }) => {
      const apply = () => {
        start(Promise.resolve(changes).then(fix));
      };
      return element("button", { className: "fix", textContent: title, onclick: apply });
    });
    return element("li", { className: severity }, [element("button", { className: "message", textContent, onclick }), ...buttons]);
  });
  const more = problems.length - items.length;
  part("problems", HTMLElement).replaceChildren(...items, ...(more > 0 ? [element("li", { textContent: `and ${more} more` })] : []));
}
