//! One short handler for each message. Those that change text do so before any `await`, so they
//! take effect in the order in which they were sent.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use slide_ide::{References, SearchResults};
use slide_native::lock;
use tower_lsp::LanguageServer;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;

use super::client_support::ClientSupport;
use super::commands::VersionedEdit;
use super::edits::request_failed;
use super::server::Server;
use super::{capabilities, progress, publish, to_lsp};
use crate::file_snapshot::FileSnapshot;
use crate::settings::SECTION;

/// This is shorter than the time after which Helix and Eglot give up on a request.
const MAX_WAIT_FOR_HINTS: Duration = Duration::from_secs(5);

pub struct Handlers {
    pub server: Arc<Server>,
}

impl Handlers {
    pub fn results(&self) -> &dyn SearchResults {
        &*self.server.searches
    }

    /// A request about a file that is not open gets a null response, and not an error.
    fn in_file<T>(
        &self,
        document: &TextDocumentIdentifier,
        respond: impl FnOnce(&FileSnapshot) -> Option<T>,
    ) -> Result<Option<T>> {
        Ok(self.server.file(&document.uri).and_then(|file| respond(&file)))
    }

    pub fn at_cursor<T>(
        &self,
        cursor: &TextDocumentPositionParams,
        respond: impl FnOnce(&FileSnapshot, u32) -> Option<T>,
    ) -> Result<Option<T>> {
        self.in_file(&cursor.text_document, |file| respond(file, file.offset(cursor.position)))
    }

    /// An editor that cannot be told to ask again would never show a count that comes late.
    async fn wait_for_hints(&self, params: &InlayHintParams) {
        let is_pending = |file: &FileSnapshot| {
            Some(self.server.ide(file).are_hints_pending(file.span(params.range)))
        };
        let mut changes = self.server.searches.watch_changes();
        let settled = async {
            while self.in_file(&params.text_document, is_pending) == Ok(Some(true))
                && changes.changed().await.is_ok()
            {}
        };
        let _ = tokio::time::timeout(MAX_WAIT_FOR_HINTS, settled).await;
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Handlers {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let server = &self.server;
        let support =
            *server.client_support.get_or_init(|| ClientSupport::of(&params.capabilities));
        let (column_unit, encoding) = capabilities::column_unit(&params.capabilities);
        lock(&server.workspace).column_unit = column_unit;
        server.set_initial_settings(&params.initialization_options.unwrap_or_default()).await;
        tokio::spawn(publish::publish_diagnostics(Arc::clone(server)));
        tokio::spawn(publish::refresh_hints_and_lenses(Arc::clone(server)));
        if support.shows_progress {
            tokio::spawn(progress::report_progress(Arc::clone(server)));
        }
        Ok(InitializeResult {
            capabilities: capabilities::server_capabilities(encoding, support),
            server_info: Some(ServerInfo {
                name: "slidec".to_owned(),
                version: Some(env!("CARGO_PKG_VERSION").to_owned()),
            }),
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        let support = self.server.client_support();
        if support.serves_settings {
            if support.registers_for_settings {
                tokio::spawn(Arc::clone(&self.server).register_for_settings());
            }
            tokio::spawn(Arc::clone(&self.server).pull_settings(false));
        }
    }

    async fn shutdown(&self) -> Result<()> {
        let mut workspace = lock(&self.server.workspace);
        workspace.uris().iter().for_each(|uri| workspace.close(uri));
        Ok(())
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        let given = &params.settings;
        // An editor that wants to be asked sends no settings of ours.
        let is_empty = given.as_object().is_none_or(|given| given.values().all(Value::is_object));
        if given.get(SECTION).is_none_or(Value::is_null)
            && is_empty
            && self.server.client_support().serves_settings
        {
            tokio::spawn(Arc::clone(&self.server).pull_settings(true));
        } else if !given.is_null() {
            self.server.change_settings(given).await;
        }
    }

    async fn did_open(
        &self,
        DidOpenTextDocumentParams { text_document: file }: DidOpenTextDocumentParams,
    ) {
        lock(&self.server.workspace).open(file.uri, file.version, file.text);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let file = params.text_document;
        lock(&self.server.workspace).change(&file.uri, file.version, params.content_changes);
        self.server.edited.notify_one();
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        lock(&self.server.workspace).close(&params.text_document.uri);
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.at_cursor(&params.text_document_position_params, |file, offset| {
            let mut hover = self.server.ide(file).hover(offset)?;
            if !hover.queries.is_empty() {
                self.server.searches.wait_briefly(&hover.queries);
            }
            if hover.is_pending {
                hover = self.server.ide(file).hover(offset)?;
            }
            Some(to_lsp::hover(file, hover, self.server.client_support()))
        })
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.at_cursor(&params.text_document_position, |file, offset| {
            let found = self.server.ide(file).completions(offset);
            Some(to_lsp::completions(file, found, self.server.client_support()).into())
        })
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let server = &self.server;
        let Some(file) = server.file(&params.text_document.uri) else { return Ok(None) };
        // Editors ask for actions wherever the cursor rests, which is the only sign of where that is.
        let offset = file.span(params.range).start;
        if let Some(subscription) = file.subscription_at(offset) {
            server.searches.prioritize_cursor(subscription);
        }
        let mut actions = self.server.ide(&file).actions(file.span(params.range));
        // VS Code drops a request that is open when one of its timers fires, so this search is not
        // waited for. It starts only now, so that the reply does not depend on how fast it is.
        let query = self.server.ide(&file).query_before_actions(offset, true);
        server.searches.start_for_actions(query);
        if let Some(only) = &params.context.only {
            actions.retain(|action| {
                let kind = to_lsp::action_kind(action);
                only.iter().any(|wanted| kind.as_str().starts_with(wanted.as_str()))
            });
        }
        if !server.client_support().can_defer_edits() {
            server.search_for_edits(&file, &actions).await?;
        }
        let code_actions = actions.iter().filter_map(|action| server.code_action(&file, action));
        Ok(Some(code_actions.collect()))
    }

    async fn code_action_resolve(&self, action: CodeAction) -> Result<CodeAction> {
        let Some(data) = action.data.clone() else { return Ok(action) };
        let edit = self.server.resolve_edit(VersionedEdit::from_json(data)?).await?;
        Ok(CodeAction { edit: Some(edit), ..action })
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        let argument = params.arguments.into_iter().next().unwrap_or_default();
        tokio::spawn(Arc::clone(&self.server).apply_edit(VersionedEdit::from_json(argument)?));
        Ok(None)
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.in_file(&params.text_document, |file| {
            if !self.server.settings().code_lens {
                return Some(Vec::new());
            }
            let lenses = self.server.ide(file).code_lenses();
            Some(lenses.into_iter().map(|lens| to_lsp::code_lens(file, lens)).collect())
        })
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        if self.server.settings().inlay_hints && !self.server.client_support().refreshes_hints {
            self.wait_for_hints(&params).await;
        }
        self.in_file(&params.text_document, |file| {
            if !self.server.settings().inlay_hints {
                return Some(Vec::new());
            }
            let hints = self.server.ide(file).inlay_hints(file.span(params.range));
            Some(hints.into_iter().map(|hint| to_lsp::inlay_hint(file, hint)).collect())
        })
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        self.in_file(&params.text_document, |file| {
            let tokens =
                self.server.ide(file).semantic_tokens((0..file.snapshot.text().len()).into());
            Some(to_lsp::semantic_tokens(file, &tokens).into())
        })
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        self.in_file(&params.text_document, |file| {
            let tokens = self.server.ide(file).semantic_tokens(file.span(params.range));
            Some(to_lsp::semantic_tokens(file, &tokens).into())
        })
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        self.at_cursor(&params.text_document_position_params, |file, offset| {
            let highlight = |span| DocumentHighlight { range: file.range(span), kind: None };
            Some(self.server.ide(file).references(offset)?.all.into_iter().map(highlight).collect())
        })
    }

    async fn goto_definition(
        &self,
        params: GotoDefinitionParams,
    ) -> Result<Option<GotoDefinitionResponse>> {
        self.at_cursor(&params.text_document_position_params, |file, offset| {
            let first_cell = *self.server.ide(file).references(offset)?.cells.first()?;
            Some(to_lsp::location(file, first_cell).into())
        })
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        self.at_cursor(&params.text_document_position, |file, offset| {
            let References { mut all, cells, .. } = self.server.ide(file).references(offset)?;
            all.retain(|span| {
                params.context.include_declaration || cells.binary_search(span).is_err()
            });
            Some(all.into_iter().map(|span| to_lsp::location(file, span)).collect())
        })
    }

    async fn prepare_rename(
        &self,
        params: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        let warning = self
            .at_cursor(&params, |file, offset| self.server.ide(file).warning_before_rename(offset));
        let range = self.at_cursor(&params, |file, offset| {
            let name = self.server.ide(file).references(offset)?.under_cursor;
            Some(PrepareRenameResponse::Range(file.range(name)))
        });
        if let Some(warning) = warning? {
            self.server.client.show_message(MessageType::WARNING, warning).await;
        }
        range
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let cursor = &params.text_document_position;
        let Some(file) = self.server.file(&cursor.text_document.uri) else { return Ok(None) };
        let offset = file.offset(cursor.position);
        let edits =
            self.server.ide(&file).rename(offset, &params.new_name).map_err(request_failed)?;
        Ok(Some(match self.server.ide(&file).warning_before_rename(offset) {
            Some(warning) => self.server.edit_with_warning(&file, &edits, warning).await,
            None => self.server.workspace_edit(&file, &edits),
        }))
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        self.in_file(&params.text_document, |file| {
            let nested = to_lsp::symbols(file, self.server.ide(file).symbols());
            Some(match self.server.client_support().nests_symbols {
                true => nested.into(),
                false => to_lsp::flat_symbols(file, nested).into(),
            })
        })
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.in_file(&params.text_document, |file| {
            let folds = self.server.ide(file).folds();
            Some(folds.iter().map(|fold| to_lsp::folding_range(file, fold)).collect())
        })
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.in_file(&params.text_document, |file| {
            Some(to_lsp::text_edits(file, &self.server.ide(file).format()?))
        })
    }
}
