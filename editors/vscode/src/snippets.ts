import {
  CompletionItem,
  CompletionItemKind,
  type CompletionItemProvider,
  Position,
  Range,
  SnippetString,
} from "vscode";
import snippets from "./snippets.json";

const stringOrComment = /"(?:[^"\\\n]|\\.)*"?|\/\/.*/g;

/**
 * Offers the snippets where a statement begins. VS Code would offer contributed ones at every
 * word, the cells of a grid included.
 */
export const snippetProvider: CompletionItemProvider = {
  provideCompletionItems(document, position) {
    const before = document.getText(new Range(new Position(0, 0), position));
    const code = before.replace(stringOrComment, "");
    const word = /^\s*([a-z-]*)$/.exec(before.slice(before.lastIndexOf("\n") + 1))?.[1];
    if (word === undefined || code.lastIndexOf("{") > code.lastIndexOf("}")) return [];
    return Object.values(snippets).map(({ prefix, description, body }) =>
      Object.assign(new CompletionItem({ label: prefix, description }, CompletionItemKind.Snippet), {
        insertText: new SnippetString(body.join("\n")),
        range: new Range(position.translate(0, -word.length), position),
      }),
    );
  },
};
