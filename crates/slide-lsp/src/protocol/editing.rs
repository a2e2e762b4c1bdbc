//! Gets an action's edit to the editor, by whichever way it supports, and only onto the version of
//! the text that the edit was made for.

use std::sync::Arc;
use std::time::Duration;

use slide_syntax::Edit;
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::{
    CodeAction, CodeActionKind, DocumentChanges, MessageType, OneOf,
    OptionalVersionedTextDocumentIdentifier, TextDocumentEdit, WorkspaceEdit,
};

use super::Server;
use crate::features::actions::Action;
use crate::features::diagnostics;
use crate::features::tasks::{APPLY_EDIT, Errand, INSERT_SOLUTION};
use crate::lock;
use crate::snapshot::Snapshot;

/// How long to keep an editor waiting if it can take an edit only with the action itself.
pub const PATIENCE: Duration = Duration::from_secs(2);

/// A request that was understood, but cannot be granted.
pub fn refusal(message: String) -> Error {
    Error { code: ErrorCode::ServerError(-32803), message: message.into(), data: None }
}

fn outdated() -> Error {
    let message = "The text has changed since this action was offered.".into();
    Error { code: ErrorCode::ContentModified, message, data: None }
}

pub fn kind_of(action: &Action) -> CodeActionKind {
    if action.mends.is_some() { CodeActionKind::QUICKFIX } else { CodeActionKind::REFACTOR_REWRITE }
}

impl Server {
    pub(super) fn workspace_edit(&self, snapshot: &Snapshot, edits: &[Edit]) -> WorkspaceEdit {
        let (uri, edits) = (snapshot.uri.clone(), snapshot.text_edits(edits));
        if !self.abilities().checks_versions {
            return WorkspaceEdit::new([(uri, edits)].into());
        }
        let text_document =
            OptionalVersionedTextDocumentIdentifier::new(uri, snapshot.edition.version);
        let edit =
            TextDocumentEdit { text_document, edits: edits.into_iter().map(OneOf::Left).collect() };
        WorkspaceEdit {
            document_changes: Some(DocumentChanges::Edits(vec![edit])),
            ..WorkspaceEdit::default()
        }
    }

    /// The action with its edit, if that is at hand and safe, or else with a way to fetch it.
    /// `None` if the editor has no such way.
    pub(super) fn code_action(&self, snapshot: &Snapshot, action: &Action) -> Option<CodeAction> {
        let abilities = self.abilities();
        let mut offer = CodeAction {
            title: action.title.clone(),
            kind: Some(kind_of(action)),
            diagnostics: action
                .mends
                .as_ref()
                .map(|mended| vec![diagnostics::convert(snapshot, mended)]),
            is_preferred: action.preferred.then_some(true),
            ..CodeAction::default()
        };
        // Where the editor does not check versions, we do, by making the edit only once it is chosen.
        let can_wait = abilities.resolves_edits || abilities.applies_edits;
        let plan = (abilities.checks_versions || !can_wait)
            .then(|| action.errand.plan(snapshot, &self.searches));
        let ready = plan
            .flatten()
            .filter(|plan| !plan.orders.iter().any(|order| self.searches.is_open(order)));
        if let Some(edits) = ready.and_then(|plan| plan.edits(snapshot).ok()) {
            offer.edit = Some(self.workspace_edit(snapshot, &edits));
        } else if abilities.resolves_edits {
            offer.data = serde_json::to_value(&action.errand).ok();
        } else if abilities.applies_edits {
            let command = if action.errand.needs_search() { INSERT_SOLUTION } else { APPLY_EDIT };
            offer.command = Some(action.errand.command(action.title.clone(), command));
        } else {
            return None;
        }
        Some(offer)
    }

    /// Runs the errand's searches. They stop if the text changes or the request is cancelled.
    pub(super) async fn carry_out(&self, errand: &Errand) -> Result<WorkspaceEdit> {
        let current =
            || self.snapshot(&errand.uri).filter(|snapshot| snapshot.edition == errand.edition);
        let plan = errand.plan(&*current().ok_or_else(outdated)?, &self.searches);
        let plan = plan.ok_or_else(|| Error::invalid_params("no such action"))?;
        let mut news = self.searches.news();
        let text_changes = async {
            while lock(&self.workspace).edition(&errand.uri) == Some(errand.edition)
                && news.changed().await.is_ok()
            {}
        };
        let searches_end = async {
            for order in &plan.orders {
                self.searches.complete(order).await;
            }
        };
        tokio::select! {
            () = text_changes => {}
            () = searches_end => {}
        }
        let snapshot = current().ok_or_else(outdated)?;
        Ok(self.workspace_edit(&snapshot, &plan.edits(&snapshot).map_err(refusal)?))
    }

    /// Runs as a task of its own, because a handler must never wait for the editor's reply.
    pub(super) async fn apply(self: Arc<Self>, errand: Errand) {
        match self.carry_out(&errand).await {
            Ok(edit) => drop(self.client.apply_edit(edit).await),
            Err(error) => self.client.show_message(MessageType::WARNING, error.message).await,
        }
    }
}
