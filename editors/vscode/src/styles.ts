import {
  DecorationRangeBehavior,
  type DecorationRenderOptions,
  type TextEditorDecorationType,
  ThemeColor,
  window,
} from "vscode";

const blockTokenTypes = Array.from({ length: 8 }, (_, index) => `block${String(index)}`);

/** Makes a decoration for each token type of a cell. The colours are defined in package.json. */
export function createCellStyles(): Map<string, TextEditorDecorationType> {
  const dimmed = new ThemeColor("editorLineNumber.foreground");
  const styles = new Map([
    ["gap", createStyle({ color: dimmed })],
    ["wall", createStyle({ color: dimmed, backgroundColor: new ThemeColor("slide.wall") })],
  ]);
  for (const tokenType of blockTokenTypes) {
    const color = new ThemeColor("slide.blockForeground");
    const backgroundColor = new ThemeColor(`slide.${tokenType}`);
    styles.set(tokenType, createStyle({ color, backgroundColor }));
  }
  return styles;
}

function createStyle(colors: DecorationRenderOptions): TextEditorDecorationType {
  const rangeBehavior = DecorationRangeBehavior.ClosedClosed;
  return window.createTextEditorDecorationType({ ...colors, rangeBehavior });
}
