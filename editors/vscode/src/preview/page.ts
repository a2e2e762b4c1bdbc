import { randomBytes } from "node:crypto";
import { Uri, type Webview } from "vscode";

/** It runs our one script, and loads nothing but our one style sheet. */
export function page(webview: Webview, media: Uri): string {
  const nonce = randomBytes(16).toString("hex");
  const link = (file: string) => webview.asWebviewUri(Uri.joinPath(media, file)).toString();
  const policy = `default-src 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}' 'wasm-unsafe-eval'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" nonce="${nonce}" href="${link("preview.css")}">
</head>
<body>
<script type="module" nonce="${nonce}" src="${link("preview.js")}"></script>
</body>
</html>`;
}
