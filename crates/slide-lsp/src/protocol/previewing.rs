//! The requests of our own that a preview makes. `docs/editors.md` describes them.

use std::sync::Arc;

use serde_json::Value;

use slide_solver::{Findings, Question};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{TextDocumentPositionParams, WorkspaceEdit};

use super::handlers::Handlers;
use crate::features::preview::{self, Play, Standing};
use crate::snapshot::Snapshot;

impl Handlers {
    pub async fn preview(&self, params: TextDocumentPositionParams) -> Result<Option<Value>> {
        let snapshot = self.0.snapshot(&params.text_document.uri);
        Ok(snapshot
            .and_then(|snapshot| preview::board(&snapshot, snapshot.offset(params.position))))
    }

    pub async fn plan(&self, play: Play) -> Result<Value> {
        let (_, standing) = self.standing(&play)?;
        Ok(standing.plan(&*self.findings(&standing, standing.route_question()).await))
    }

    pub async fn fewest_left(&self, play: Play) -> Result<String> {
        let (_, standing) = self.standing(&play)?;
        Ok(standing.fewest_left(&*self.findings(&standing, standing.count_question()).await))
    }

    pub async fn insert_played(&self, play: Play) -> Result<Option<WorkspaceEdit>> {
        let (snapshot, standing) = self.standing(&play)?;
        let order = snapshot.order(play.puzzle);
        let edit = order.and_then(|order| standing.insertion(&snapshot, &order.study.findings()));
        Ok(edit.map(|edit| self.0.workspace_edit(&snapshot, &[edit])))
    }

    fn standing(&self, play: &Play) -> Result<(Arc<Snapshot>, Standing)> {
        let file = &play.text_document;
        let snapshot = self.0.snapshot(&file.uri).filter(|it| it.edition.version == file.version);
        let snapshot = snapshot.ok_or_else(Error::content_modified)?;
        let standing = Standing::of(&snapshot, play);
        Ok((
            snapshot,
            standing.ok_or_else(|| Error::invalid_params("this puzzle cannot be played so"))?,
        ))
    }

    /// Cancelling the request ends the search.
    async fn findings(&self, standing: &Standing, question: Question) -> Arc<Findings> {
        let order = self.0.searches.order(&standing.entry.name, &standing.onward, vec![question]);
        self.0.searches.complete(&order).await;
        order.study.findings()
    }
}
