import { Range, type TextDocument } from "vscode";

export interface Span {
  tokenType: string;
  range: Range;
}

/** Decodes the protocol's semantic tokens, which are five relative numbers each. */
export function decodeTokens(data: number[], tokenTypes: string[]): Span[] {
  const spans: Span[] = [];
  let line = 0;
  let column = 0;
  for (let index = 0; index < data.length; index += 5) {
    const [lineStep = 0, columnStep = 0, length = 0, type = 0] = data.slice(index, index + 4);
    line += lineStep;
    column = lineStep === 0 ? column + columnStep : columnStep;
    const range = new Range(line, column, line, column + length);
    spans.push({ tokenType: tokenTypes[type] ?? "", range });
  }
  return spans;
}

/** Joins repeats of a cell across the spaces between them, so that a block looks solid. */
export function joinCells(spans: Span[], document: TextDocument): Span[] {
  const joined: Span[] = [];
  let previous: Span | undefined;
  for (const span of spans) {
    const run = joined.at(-1);
    if (run && previous && isRepeat(previous, span, document)) {
      run.range = run.range.union(span.range);
    } else {
      joined.push({ ...span });
    }
    previous = span;
  }
  return joined;
}

function isRepeat(left: Span, right: Span, document: TextDocument): boolean {
  return (
    left.tokenType === right.tokenType &&
    left.range.end.line === right.range.start.line &&
    document.getText(left.range) === document.getText(right.range) &&
    /^[\s,]*$/.test(document.getText(new Range(left.range.end, right.range.start)))
  );
}
