//! The `slide/` requests, which a preview makes. `docs/protocol.md` describes them.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use slide_ide::{
    DeferredEdit, Gesture, MapOrRefusal, OnwardSearch, Plan, Play, Preview, Query, SEARCH_FAILED,
    SearchResults, Standing, Suggestion,
};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{
    TextDocumentPositionParams, VersionedTextDocumentIdentifier, WorkspaceEdit,
};

use super::commands::VersionedEdit;
use super::edits::request_failed;
use super::handlers::Handlers;
use crate::file_snapshot::FileSnapshot;

/// A puzzle in one version of a file, and the steps that were played from its start.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PlayParams {
    text_document: VersionedTextDocumentIdentifier,
    puzzle: usize,
    #[serde(default)]
    steps: Vec<usize>,
    method: Option<String>,
    gesture: Option<Gesture>,
}

impl Handlers {
    pub async fn preview(&self, params: TextDocumentPositionParams) -> Result<Option<Value>> {
        self.at_cursor(&params, |file, offset| {
            let Preview { puzzle, title, board } = self.server.ide(file).preview(offset)?;
            let mut response =
                json!({ "version": file.version.number, "puzzle": puzzle, "title": title });
            match board {
                Ok(board) => response["board"] = json!(board),
                Err(problem) => response["problem"] = problem.into(),
            }
            Some(response)
        })
    }

    pub async fn plan(&self, params: PlayParams) -> Result<Option<Plan>> {
        let (_, play) = self.replay(&params)?;
        Ok(play.plan(&self.search(play.plan_searches()).await))
    }

    pub async fn fewest_left(&self, params: PlayParams) -> Result<String> {
        let (_, play) = self.replay(&params)?;
        Ok(self.search(play.fewest_left_searches()).await.fewest_left())
    }

    pub async fn draw(&self, params: PlayParams) -> Result<WorkspaceEdit> {
        let edit = VersionedEdit::new(
            &*self.file_of(&params)?,
            &DeferredEdit::of_gesture(params.puzzle, params.gesture),
        );
        self.server.resolve_edit(edit).await
    }

    pub async fn standing(&self, params: PlayParams) -> Result<Option<Standing>> {
        let file = self.file_of(&params)?;
        let query = file.snapshot.check_query(params.puzzle).cloned();
        // The file is not held during the wait, since that would keep its other searches running.
        drop(file);
        if let Some(query) = query {
            self.run(&query).await;
        }
        Ok(self.server.ide(&*self.file_of(&params)?).standing(params.puzzle))
    }

    pub async fn harder(&self, params: PlayParams) -> Result<Vec<Suggestion>> {
        let harder = self.server.ide(&*self.file_of(&params)?).harder(params.puzzle);
        let harder = harder.map_err(|why| request_failed(why.to_owned()))?;
        self.run(&harder.query).await;
        let suggestions = harder.suggestions(&self.file_of(&params)?.snapshot, self.results());
        suggestions.map_err(|why| request_failed(why.to_owned()))
    }

    pub async fn map(&self, params: PlayParams) -> Result<MapOrRefusal> {
        let search = self.server.ide(&*self.file_of(&params)?).map(params.puzzle);
        let search =
            search.ok_or_else(|| Error::invalid_params("there is no such valid puzzle"))?;
        let map = self.server.searches.run_once(move |solver| search.run(solver)).await;
        map.ok_or_else(|| request_failed(SEARCH_FAILED.to_owned()))
    }

    pub async fn insert_played(&self, params: PlayParams) -> Result<WorkspaceEdit> {
        let (file, play) = self.replay(&params)?;
        let edit = play.insert_as_solution(&file.snapshot, self.results());
        Ok(self
            .server
            .workspace_edit(&file, &[edit.map_err(|why| request_failed(why.to_owned()))?]))
    }

    fn file_of(&self, params: &PlayParams) -> Result<Arc<FileSnapshot>> {
        let VersionedTextDocumentIdentifier { uri, version } = &params.text_document;
        let file = self.server.file(uri).filter(|file| file.version.number == *version);
        file.ok_or_else(Error::content_modified)
    }

    fn replay(&self, params: &PlayParams) -> Result<(Arc<FileSnapshot>, Play)> {
        let file = self.file_of(params)?;
        let play = self
            .server
            .ide(&file)
            .play(params.puzzle, &params.steps, params.method.as_deref())
            .ok_or_else(|| Error::invalid_params("this puzzle cannot be played so"))?;
        Ok((file, play))
    }

    /// Cancelling the request drops the subscription, which ends the search.
    async fn run(&self, query: &Arc<Query>) {
        let subscription = self.server.searches.subscribe(query);
        self.server.searches.wait_until_done(&subscription).await;
    }

    async fn search(&self, mut onward: OnwardSearch) -> OnwardSearch {
        while let Some(query) = onward.query() {
            self.run(&query).await;
            onward.record(self.server.searches.findings(query.puzzle_id));
        }
        onward
    }
}
