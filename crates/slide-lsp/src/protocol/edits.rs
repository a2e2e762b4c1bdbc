//! Gets an action's edit to the editor, by whichever way it supports, and only onto the version of
//! the text that the edit was made for.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use slide_ide::{Action, Edit};
use slide_native::lock;
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::{
    AnnotatedTextEdit, ChangeAnnotation, CodeAction, CodeActionOrCommand, DocumentChanges,
    MessageType, OneOf, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit, WorkspaceEdit,
};

use super::commands::VersionedEdit;
use super::server::Server;
use super::to_lsp;
use crate::file_snapshot::FileSnapshot;

/// How long to keep an editor waiting if it can take an edit only with the action itself.
const MAX_WAIT_FOR_EDITS: Duration = Duration::from_secs(2);

/// The protocol's error for a request that was understood, but cannot be granted.
pub fn request_failed(message: String) -> Error {
    Error { code: ErrorCode::ServerError(-32803), message: message.into(), data: None }
}

fn outdated() -> Error {
    let message = "The text has changed since this action was offered.".into();
    Error { code: ErrorCode::ContentModified, message, data: None }
}

impl Server {
    pub fn workspace_edit(&self, file: &FileSnapshot, edits: &[Edit]) -> WorkspaceEdit {
        let (uri, edits) = (file.uri.clone(), to_lsp::text_edits(file, edits));
        if !self.client_support().checks_versions {
            return WorkspaceEdit::new([(uri, edits)].into());
        }
        let text_document = OptionalVersionedTextDocumentIdentifier::new(uri, file.version.number);
        let edit =
            TextDocumentEdit { text_document, edits: edits.into_iter().map(OneOf::Left).collect() };
        WorkspaceEdit {
            document_changes: Some(DocumentChanges::Edits(vec![edit])),
            ..WorkspaceEdit::default()
        }
    }

    /// As [`Self::workspace_edit`], for edits that the user should be warned of. The editor asks
    /// before it applies them, if it can.
    pub async fn edit_with_warning(
        &self,
        file: &FileSnapshot,
        edits: &[Edit],
        warning: String,
    ) -> WorkspaceEdit {
        const ID: &str = "warning";
        let mut edit = self.workspace_edit(file, edits);
        match &mut edit.document_changes {
            Some(DocumentChanges::Edits(changes)) if self.client_support().confirms_edits => {
                let annotate = |text_edit| {
                    OneOf::Right(AnnotatedTextEdit { text_edit, annotation_id: ID.to_owned() })
                };
                changes[0].edits =
                    to_lsp::text_edits(file, edits).into_iter().map(annotate).collect();
                let annotation = ChangeAnnotation {
                    label: warning,
                    needs_confirmation: Some(true),
                    description: None,
                };
                edit.change_annotations = Some([(ID.to_owned(), annotation)].into());
            }
            _ => self.client.show_message(MessageType::WARNING, warning).await,
        }
        edit
    }

    /// The action with its edit, if that is ready and safe to send, or else with a way to fetch it.
    /// `None` if the editor has no such way.
    pub fn code_action(&self, file: &FileSnapshot, action: &Action) -> Option<CodeActionOrCommand> {
        let (support, results) = (self.client_support(), &*self.searches);
        let deferred = VersionedEdit::new(file, &action.edit);
        if !support.takes_action_literals {
            return Some(deferred.to_command(action.title.clone()).into());
        }
        let fixed = action.diagnostic.as_ref();
        let mut code_action = CodeAction {
            title: action.title.clone(),
            kind: Some(to_lsp::action_kind(action)),
            diagnostics: fixed.map(|fixed| vec![to_lsp::diagnostic(file, fixed, support)]),
            is_preferred: action.is_preferred.then_some(true),
            ..CodeAction::default()
        };
        // Where the editor does not check versions, we do, by making the edit only once it is chosen.
        let may_send_now = support.checks_versions || !support.can_defer_edits();
        let prepared = may_send_now.then(|| action.edit.prepare(&file.snapshot)).flatten();
        let ready = prepared.filter(|prepared| prepared.is_ready(results));
        if let Some(edits) = ready.and_then(|ready| ready.resolve(&file.snapshot, results).ok()) {
            code_action.edit = Some(self.workspace_edit(file, &edits));
        } else if support.applies_edits && (action.edit.needs_search() || !support.resolves_edits) {
            // Editors wait for `codeAction/resolve` and hide its errors, so a search is a command.
            code_action.command = Some(deferred.to_command(action.title.clone()));
        } else if support.resolves_edits {
            code_action.data = deferred.to_json();
        } else {
            return None;
        }
        Some(code_action.into())
    }

    /// Runs the actions' searches for a while, for an editor that cannot fetch an edit later.
    pub async fn search_for_edits(&self, file: &FileSnapshot, actions: &[Action]) -> Result<()> {
        let searches =
            actions.iter().map(|action| self.resolve_edit(VersionedEdit::new(file, &action.edit)));
        let _ = tokio::time::timeout(MAX_WAIT_FOR_EDITS, join_all(searches)).await;
        let is_current = lock(&self.workspace).version(&file.uri) == Some(file.version);
        if is_current { Ok(()) } else { Err(Error::content_modified()) }
    }

    /// Runs the edit's searches. They stop if the text changes or the request is cancelled.
    pub async fn resolve_edit(&self, edit: VersionedEdit) -> Result<WorkspaceEdit> {
        let VersionedEdit { uri, version, edit } = edit;
        let current_file =
            || self.file(&uri).filter(|file| file.version == version).ok_or_else(outdated);
        // The file is not held during the wait, since that would keep its own searches running.
        let prepared = edit.prepare(&current_file()?.snapshot);
        let prepared = prepared.ok_or_else(|| Error::invalid_params("no such action"))?;
        let mut subscriptions =
            Vec::from_iter(prepared.queries.iter().map(|query| self.searches.subscribe(query)));
        let mut changes = self.searches.watch_changes();
        let text_changed = async {
            while lock(&self.workspace).version(&uri) == Some(version)
                && changes.changed().await.is_ok()
            {}
        };
        let searches_ended = async {
            for subscription in &subscriptions {
                self.searches.wait_until_done(subscription).await;
            }
            if let Some(query) = prepared.follow_up(&*self.searches) {
                let subscription = self.searches.subscribe(&query);
                self.searches.wait_until_done(&subscription).await;
                subscriptions.push(subscription);
            }
        };
        tokio::select! {
            () = text_changed => {}
            () = searches_ended => {}
        }
        let file = current_file()?;
        let edits = prepared.resolve(&file.snapshot, &*self.searches).map_err(request_failed)?;
        Ok(self.workspace_edit(&file, &edits))
    }

    /// Runs as a task of its own, because a handler must never wait for the editor's reply.
    pub async fn apply_edit(self: Arc<Self>, edit: VersionedEdit) {
        match self.resolve_edit(edit).await {
            Ok(edit) => drop(self.client.apply_edit(edit).await),
            Err(error) => self.client.show_message(MessageType::WARNING, error.message).await,
        }
    }
}
