//! One short handler for each message. Those that change text do so before any `await`, so they
//! take effect in the order in which they were sent.

use std::sync::Arc;

use serde_json::Value;
use slide_syntax::Span;
use tower_lsp::LanguageServer;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;

use super::abilities::{self, Abilities};
use super::editing::{PATIENCE, kind_of, refusal};
use super::{Server, progress, publish};
use crate::features::tasks::Errand;
use crate::features::{actions, completion, formatting, hints, hover, names, outline, tokens};
use crate::lock;
use crate::snapshot::Snapshot;

pub struct Handlers(pub Arc<Server>);

impl Handlers {
    /// A file that is not open has no answer, which is no error.
    fn on<T>(
        &self,
        file: &TextDocumentIdentifier,
        answer: impl FnOnce(&Snapshot) -> Option<T>,
    ) -> Result<Option<T>> {
        Ok(self.0.snapshot(&file.uri).and_then(|snapshot| answer(&snapshot)))
    }

    fn at<T>(
        &self,
        cursor: &TextDocumentPositionParams,
        answer: impl FnOnce(&Snapshot, u32) -> Option<T>,
    ) -> Result<Option<T>> {
        self.on(&cursor.text_document, |snapshot| {
            answer(snapshot, snapshot.offset(cursor.position))
        })
    }

    async fn configure(&self, settings: &Value) {
        let complaints = lock(&self.0.workspace).configure(settings);
        for complaint in complaints {
            self.0.client.show_message(MessageType::WARNING, complaint).await;
        }
    }
}

fn errand(value: Option<Value>) -> Result<Errand> {
    serde_json::from_value(value.unwrap_or_default())
        .map_err(|error| Error::invalid_params(error.to_string()))
}

fn location(snapshot: &Snapshot, span: Span) -> Location {
    Location::new(snapshot.uri.clone(), snapshot.range(span))
}

fn semantic_tokens(snapshot: &Snapshot, within: Span) -> SemanticTokens {
    SemanticTokens { result_id: None, data: tokens::semantic_tokens(snapshot, within) }
}

#[tower_lsp::async_trait]
impl LanguageServer for Handlers {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let server = &self.0;
        let abilities = *server.abilities.get_or_init(|| Abilities::of(&params.capabilities));
        let (unit, encoding) = abilities::column_unit(&params.capabilities);
        lock(&server.workspace).unit = unit;
        self.configure(&params.initialization_options.unwrap_or_default()).await;
        tokio::spawn(publish::publish_diagnostics(Arc::clone(server)));
        tokio::spawn(publish::refresh_counts(Arc::clone(server)));
        if abilities.shows_progress {
            tokio::spawn(progress::report_progress(Arc::clone(server)));
        }
        Ok(InitializeResult {
            capabilities: abilities::of_server(encoding).map_err(|_| Error::internal_error())?,
            server_info: Some(ServerInfo {
                name: "slidec".to_owned(),
                version: Some(env!("CARGO_PKG_VERSION").to_owned()),
            }),
        })
    }

    async fn shutdown(&self) -> Result<()> {
        let mut workspace = lock(&self.0.workspace);
        workspace.uris().iter().for_each(|uri| workspace.close(uri));
        Ok(())
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        self.configure(&params.settings).await;
    }

    async fn did_open(
        &self,
        DidOpenTextDocumentParams { text_document: file }: DidOpenTextDocumentParams,
    ) {
        lock(&self.0.workspace).open(file.uri, file.version, file.text);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let file = params.text_document;
        lock(&self.0.workspace).change(&file.uri, file.version, params.content_changes);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        lock(&self.0.workspace).close(&params.text_document.uri);
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.at(&params.text_document_position_params, |snapshot, offset| {
            hover::hover(snapshot, offset, &self.0.searches)
        })
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.at(&params.text_document_position, |snapshot, offset| {
            Some(completion::completions(snapshot, offset).into())
        })
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let (server, uri) = (&self.0, &params.text_document.uri);
        let Some(snapshot) = server.snapshot(uri) else { return Ok(None) };
        let mut actions = actions::actions(&snapshot, snapshot.span(params.range));
        if let Some(only) = &params.context.only {
            actions.retain(|action| {
                only.iter().any(|kind| kind_of(action).as_str().starts_with(kind.as_str()))
            });
        }
        if !server.abilities().resolves_edits && !server.abilities().applies_edits {
            let all = futures_util::future::join_all(
                actions.iter().map(|action| server.carry_out(&action.errand)),
            );
            let _ = tokio::time::timeout(PATIENCE, all).await;
            if lock(&server.workspace).edition(uri) != Some(snapshot.edition) {
                return Err(Error::content_modified());
            }
        }
        Ok(Some(
            actions
                .iter()
                .filter_map(|action| Some(server.code_action(&snapshot, action)?.into()))
                .collect(),
        ))
    }

    async fn code_action_resolve(&self, action: CodeAction) -> Result<CodeAction> {
        if action.data.is_none() {
            return Ok(action);
        }
        Ok(CodeAction {
            edit: Some(self.0.carry_out(&errand(action.data.clone())?).await?),
            ..action
        })
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        tokio::spawn(Arc::clone(&self.0).apply(errand(params.arguments.into_iter().next())?));
        Ok(None)
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        let wanted = self.0.settings().code_lens;
        self.on(&params.text_document, |snapshot| {
            Some(if wanted { hints::code_lenses(snapshot) } else { Vec::new() })
        })
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let wanted = self.0.settings().inlay_hints;
        self.on(&params.text_document, |snapshot| {
            Some(if wanted {
                hints::inlay_hints(snapshot, snapshot.span(params.range))
            } else {
                Vec::new()
            })
        })
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        self.on(&params.text_document, |snapshot| {
            Some(semantic_tokens(snapshot, (0..snapshot.text().len()).into()).into())
        })
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        self.on(&params.text_document, |snapshot| {
            Some(semantic_tokens(snapshot, snapshot.span(params.range)).into())
        })
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        self.at(&params.text_document_position_params, |snapshot, offset| {
            let highlight = |span| DocumentHighlight { range: snapshot.range(span), kind: None };
            Some(names::mentions(snapshot, offset)?.all.into_iter().map(highlight).collect())
        })
    }

    async fn goto_definition(
        &self,
        params: GotoDefinitionParams,
    ) -> Result<Option<GotoDefinitionResponse>> {
        self.at(&params.text_document_position_params, |snapshot, offset| {
            Some(location(snapshot, *names::mentions(snapshot, offset)?.cells.first()?).into())
        })
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        self.at(&params.text_document_position, |snapshot, offset| {
            let names::Mentions { mut all, cells, .. } = names::mentions(snapshot, offset)?;
            all.retain(|span| {
                params.context.include_declaration || cells.binary_search(span).is_err()
            });
            Some(all.into_iter().map(|span| location(snapshot, span)).collect())
        })
    }

    async fn prepare_rename(
        &self,
        params: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        self.at(&params, |snapshot, offset| {
            Some(PrepareRenameResponse::Range(
                snapshot.range(names::mentions(snapshot, offset)?.under_cursor),
            ))
        })
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let outcome = self.at(&params.text_document_position, |snapshot, offset| {
            Some(
                names::rename(snapshot, offset, &params.new_name)
                    .map(|edits| self.0.workspace_edit(snapshot, &edits)),
            )
        });
        outcome?.transpose().map_err(refusal)
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        self.on(&params.text_document, |snapshot| Some(outline::symbols(snapshot).into()))
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.on(&params.text_document, |snapshot| Some(outline::folds(snapshot)))
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.on(&params.text_document, formatting::format)
    }
}
