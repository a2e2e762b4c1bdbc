//! What we tell the editor that we can do.

use slide_syntax::ColumnUnit;
use tower_lsp::lsp_types::*;

use super::client_support::ClientSupport;
use super::commands::{APPLY_EDIT, INSERT_SOLUTION};
use super::to_lsp;

/// The editor's preferred way to count columns, and its name. Every editor knows UTF-16.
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

/// These are not read from JSON, because the deserializer for them is slow to compile.
pub fn server_capabilities(encoding: &'static str, support: ClientSupport) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        ..Default::default()
    };
    let actions = CodeActionOptions {
        code_action_kinds: Some(vec![CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR_REWRITE]),
        resolve_provider: Some(true),
        ..Default::default()
    };
    let tokens = SemanticTokensOptions {
        legend: to_lsp::semantic_token_legend(),
        full: Some(SemanticTokensFullOptions::Bool(true)),
        range: Some(true),
        ..Default::default()
    };
    let rename = match support.prepares_renames {
        true => OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: WorkDoneProgressOptions::default(),
        }),
        false => OneOf::Left(true),
    };
    ServerCapabilities {
        position_encoding: Some(PositionEncodingKind::new(encoding)),
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(vec![":".to_owned()]),
            ..Default::default()
        }),
        code_action_provider: Some(actions.into()),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: vec![INSERT_SOLUTION.to_owned(), APPLY_EDIT.to_owned()],
            ..Default::default()
        }),
        code_lens_provider: Some(CodeLensOptions { resolve_provider: Some(false) }),
        inlay_hint_provider: Some(OneOf::Left(true)),
        semantic_tokens_provider: Some(tokens.into()),
        document_highlight_provider: Some(OneOf::Left(true)),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        rename_provider: Some(rename),
        document_symbol_provider: Some(OneOf::Left(true)),
        folding_range_provider: Some(true.into()),
        document_formatting_provider: Some(OneOf::Left(true)),
        ..Default::default()
    }
}
