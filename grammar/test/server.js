// The real parser's reading of a text, from the language server's semantic tokens.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import rpc from "vscode-jsonrpc/node.js";

const slidec = process.env.SLIDEC ?? fileURLToPath(new URL("../../target/debug/slidec", import.meta.url));

export async function serverSpans(text) {
  const server = spawn(slidec, ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
  await once(server, "spawn");
  const reader = new rpc.StreamMessageReader(server.stdout);
  // Stopping the server may cut a message short, and this timer would then keep Node alive.
  reader.partialMessageTimeout = 0;
  const connection = rpc.createMessageConnection(reader, new rpc.StreamMessageWriter(server.stdin));
  connection.onClose(() => connection.dispose());
  connection.listen();
  try {
    const { capabilities } = await connection.sendRequest("initialize", { capabilities: {} });
    await connection.sendNotification("initialized", {});
    const uri = "untitled:sample";
    await connection.sendNotification("textDocument/didOpen", {
      textDocument: { uri, languageId: "slide", version: 1, text },
    });
    const { data } = await connection.sendRequest("textDocument/semanticTokens/full", { textDocument: { uri } });
    return decode(data, capabilities.semanticTokensProvider.legend.tokenTypes);
  } finally {
    connection.dispose();
    server.kill();
  }
}

function decode(data, types) {
  const spans = [];
  let line = 0;
  let start = 0;
  for (let at = 0; at < data.length; at += 5) {
    const [linesDown, columnsRight, length, type] = data.slice(at, at + 4);
    line += linesDown;
    start = linesDown === 0 ? start + columnsRight : columnsRight;
    spans.push({ line, start, end: start + length, kind: types[type].replace(/^block\d$/, "block") });
  }
  return spans;
}
