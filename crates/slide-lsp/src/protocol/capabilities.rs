//! What the editor can do, and what we tell it that we can.

use slide_ide::ColumnUnit;
use tower_lsp::lsp_types::*;

use super::commands::{APPLY_EDIT, INSERT_SOLUTION};
use super::to_lsp;

/// The client capabilities that the server acts on.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClientSupport {
    pub resolves_edits: bool,
    pub applies_edits: bool,
    /// The editor refuses an edit that was made for another version of the text.
    pub checks_versions: bool,
    pub shows_progress: bool,
    pub refreshes_hints: bool,
    pub refreshes_lenses: bool,
    /// Otherwise a code action must be sent as a bare command.
    pub takes_action_literals: bool,
    pub nests_symbols: bool,
    pub shows_related_information: bool,
    pub prefers_plain_hovers: bool,
    pub prefers_plain_documentation: bool,
    /// The editor can ask the user to confirm an edit.
    pub confirms_edits: bool,
    /// The editor gives its settings when it is asked for them.
    pub serves_settings: bool,
}

impl ClientSupport {
    pub fn of(client: &ClientCapabilities) -> Self {
        let resolves_edits = || {
            let action = client.text_document.as_ref()?.code_action.as_ref()?;
            Some(action.resolve_support.as_ref()?.properties.iter().any(|name| name == "edit"))
        };
        let in_workspace = |flag: fn(&WorkspaceClientCapabilities) -> Option<bool>| {
            client.workspace.as_ref().and_then(flag) == Some(true)
        };
        let shows_progress = client.window.as_ref().and_then(|window| window.work_done_progress);
        let in_document = |flag: fn(&TextDocumentClientCapabilities) -> Option<bool>| {
            client.text_document.as_ref().and_then(flag) == Some(true)
        };
        Self {
            // An editor that resolves actions or cannot run our commands can only mean literals.
            takes_action_literals: resolves_edits().is_some()
                || !in_workspace(|it| it.apply_edit)
                || in_document(|it| {
                    Some(it.code_action.as_ref()?.code_action_literal_support.is_some())
                }),
            nests_symbols: in_document(|it| {
                it.document_symbol.as_ref()?.hierarchical_document_symbol_support
            }),
            shows_related_information: in_document(|it| {
                it.publish_diagnostics.as_ref()?.related_information
            }),
            prefers_plain_hovers: in_document(|it| {
                is_plain_first(&it.hover.as_ref()?.content_format)
            }),
            prefers_plain_documentation: in_document(|it| {
                is_plain_first(
                    &it.completion.as_ref()?.completion_item.as_ref()?.documentation_format,
                )
            }),
            confirms_edits: in_workspace(|it| {
                Some(it.workspace_edit.as_ref()?.change_annotation_support.is_some())
            }),
            serves_settings: in_workspace(|it| it.configuration),
            resolves_edits: resolves_edits() == Some(true),
            applies_edits: in_workspace(|it| it.apply_edit),
            checks_versions: in_workspace(|it| it.workspace_edit.as_ref()?.document_changes),
            shows_progress: shows_progress == Some(true),
            refreshes_hints: in_workspace(|it| it.inlay_hint.as_ref()?.refresh_support),
            refreshes_lenses: in_workspace(|it| it.code_lens.as_ref()?.refresh_support),
        }
    }

    /// Whether the editor can take an action's edit after the action has been chosen.
    pub fn can_defer_edits(self) -> bool {
        self.resolves_edits || self.applies_edits
    }
}

fn is_plain_first(formats: &Option<Vec<MarkupKind>>) -> Option<bool> {
    Some(*formats.as_ref()?.first()? == MarkupKind::PlainText)
}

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
pub fn server_capabilities(encoding: &'static str) -> ServerCapabilities {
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
        rename_provider: Some(OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: WorkDoneProgressOptions::default(),
        })),
        document_symbol_provider: Some(OneOf::Left(true)),
        folding_range_provider: Some(true.into()),
        document_formatting_provider: Some(OneOf::Left(true)),
        ..Default::default()
    }
}
