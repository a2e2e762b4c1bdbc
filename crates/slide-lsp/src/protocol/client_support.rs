//! What the editor can do.

use tower_lsp::lsp_types::{
    ClientCapabilities, MarkupKind, TextDocumentClientCapabilities, WorkspaceClientCapabilities,
};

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
    /// The editor may report a change of settings only to a server that has registered for it.
    pub registers_for_settings: bool,
    pub prepares_renames: bool,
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
            registers_for_settings: in_workspace(|it| {
                it.did_change_configuration.as_ref()?.dynamic_registration
            }),
            prepares_renames: in_document(|it| it.rename.as_ref()?.prepare_support),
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
