//! What the editor can do, and what we tell it that we can.

use serde_json::{Value, json};
use slide_syntax::ColumnUnit;
use tower_lsp::lsp_types::{ClientCapabilities, ServerCapabilities};

use crate::features::tasks::{APPLY_EDIT, INSERT_SOLUTION};
use crate::features::tokens;

#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities {
    pub resolves_edits: bool,
    pub applies_edits: bool,
    /// It refuses an edit that was made for another version of the text.
    pub checks_versions: bool,
    pub shows_progress: bool,
    pub refreshes_hints: bool,
    pub refreshes_lenses: bool,
}

impl Abilities {
    pub fn of(client: &ClientCapabilities) -> Self {
        let client = serde_json::to_value(client).unwrap_or_default();
        let has = |path: &str| client.pointer(path) == Some(&Value::Bool(true));
        let resolved = client
            .pointer("/textDocument/codeAction/resolveSupport/properties")
            .and_then(Value::as_array);
        Self {
            resolves_edits: resolved.is_some_and(|properties| properties.contains(&json!("edit"))),
            applies_edits: has("/workspace/applyEdit"),
            checks_versions: has("/workspace/workspaceEdit/documentChanges"),
            shows_progress: has("/window/workDoneProgress"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_lenses: has("/workspace/codeLens/refreshSupport"),
        }
    }
}

/// The editor's favourite way to count columns, and its name. Every editor knows UTF-16.
pub fn column_unit(client: &ClientCapabilities) -> (ColumnUnit, &'static str) {
    const KNOWN: [(ColumnUnit, &str); 3] = [
        (ColumnUnit::Utf16, "utf-16"),
        (ColumnUnit::Utf8, "utf-8"),
        (ColumnUnit::CodePoint, "utf-32"),
    ];
    let mut offered =
        client.general.iter().flat_map(|general| general.position_encodings.iter().flatten());
    offered
        .find_map(|offer| KNOWN.into_iter().find(|(_, name)| offer.as_str() == *name))
        .unwrap_or(KNOWN[0])
}

pub fn of_server(encoding: &str) -> serde_json::Result<ServerCapabilities> {
    serde_json::from_value(json!({
        "positionEncoding": encoding,
        "textDocumentSync": { "openClose": true, "change": 2 },
        "hoverProvider": true,
        "completionProvider": { "triggerCharacters": [":"] },
        "codeActionProvider": { "codeActionKinds": ["quickfix", "refactor.rewrite"], "resolveProvider": true },
        "executeCommandProvider": { "commands": [INSERT_SOLUTION, APPLY_EDIT] },
        "codeLensProvider": { "resolveProvider": false },
        "inlayHintProvider": true,
        "semanticTokensProvider": { "legend": tokens::legend(), "full": true, "range": true },
        "documentHighlightProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "documentSymbolProvider": true,
        "foldingRangeProvider": true,
        "documentFormattingProvider": true,
    }))
}
