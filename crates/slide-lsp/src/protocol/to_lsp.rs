//! Converts slide-ide's results to the types of the protocol.

use slide_ide::{
    Action, BLOCK_COLOURS, Completion, CompletionKind, Completions, Diagnostic, Edit, Fold, Remedy,
    SemanticToken, Span, Symbol, SymbolKind, TokenKind, to_plain_text,
};
use slide_syntax::{LineEnding, printable};
use tower_lsp::lsp_types as lsp;

use super::client_support::ClientSupport;
use super::commands::VersionedEdit;
use crate::file_snapshot::FileSnapshot;

/// The types of the semantic tokens, which are followed by one for each block colour.
const TOKEN_TYPES: [&str; 8] =
    ["comment", "keyword", "string", "number", "operator", "wall", "gap", "gate"];

pub fn location(file: &FileSnapshot, span: Span) -> lsp::Location {
    lsp::Location::new(file.uri.clone(), file.range(span))
}

pub fn text_edits(file: &FileSnapshot, edits: &[Edit]) -> Vec<lsp::TextEdit> {
    let ending = LineEnding::of(file.snapshot.text());
    let convert = |edit: &Edit| lsp::TextEdit::new(file.range(edit.span), ending.apply(&edit.text));
    edits.iter().map(convert).collect()
}

fn markup(markdown: String, is_plain: bool) -> lsp::MarkupContent {
    match is_plain {
        true => {
            lsp::MarkupContent { kind: lsp::MarkupKind::PlainText, value: to_plain_text(&markdown) }
        }
        false => lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value: markdown },
    }
}

pub fn diagnostic(
    file: &FileSnapshot,
    diagnostic: &Diagnostic,
    support: ClientSupport,
) -> lsp::Diagnostic {
    let own_help = match diagnostic.remedy {
        Some(Remedy::RaiseTimeLimit | Remedy::RaiseMemoryLimit) => {
            Some("allow more with the settings `slide.timeLimit` and `slide.memoryLimit`")
        }
        _ => None,
    };
    let related = diagnostic.labels.iter().map(|label| lsp::DiagnosticRelatedInformation {
        location: location(file, label.span),
        message: printable(&label.text).into_owned(),
    });
    lsp::Diagnostic {
        range: file.range(diagnostic.span()),
        severity: Some(if diagnostic.is_error() {
            lsp::DiagnosticSeverity::ERROR
        } else {
            lsp::DiagnosticSeverity::WARNING
        }),
        code: Some(lsp::NumberOrString::String(diagnostic.code.name().to_owned())),
        source: Some("slidec".to_owned()),
        message: slide_ide::full_message(diagnostic, own_help),
        related_information: (support.shows_related_information && diagnostic.labels.len() > 1)
            .then(|| related.collect()),
        ..lsp::Diagnostic::default()
    }
}

pub fn hover(file: &FileSnapshot, hover: slide_ide::Hover, support: ClientSupport) -> lsp::Hover {
    let contents = lsp::HoverContents::Markup(markup(hover.markdown, support.prefers_plain_hovers));
    lsp::Hover { contents, range: Some(file.range(hover.span)) }
}

pub fn completions(
    file: &FileSnapshot,
    completions: Completions,
    support: ClientSupport,
) -> Vec<lsp::CompletionItem> {
    let range = file.range(completions.replaced);
    let convert = |(rank, item): (usize, Completion)| lsp::CompletionItem {
        text_edit: Some(lsp::TextEdit::new(range, item.text.clone()).into()),
        label: item.text,
        kind: Some(match item.kind {
            CompletionKind::Keyword => lsp::CompletionItemKind::KEYWORD,
            CompletionKind::WarningCode => lsp::CompletionItemKind::ENUM_MEMBER,
            CompletionKind::Block => lsp::CompletionItemKind::VARIABLE,
            CompletionKind::Move => lsp::CompletionItemKind::OPERATOR,
        }),
        sort_text: Some(format!("{rank:05}")),
        documentation: item.documentation.map(|text| {
            lsp::Documentation::MarkupContent(markup(text, support.prefers_plain_documentation))
        }),
        ..lsp::CompletionItem::default()
    };
    completions.items.into_iter().enumerate().map(convert).collect()
}

pub fn action_kind(action: &Action) -> lsp::CodeActionKind {
    match action.diagnostic {
        Some(_) => lsp::CodeActionKind::QUICKFIX,
        None => lsp::CodeActionKind::REFACTOR_REWRITE,
    }
}

pub fn inlay_hint(file: &FileSnapshot, hint: slide_ide::InlayHint) -> lsp::InlayHint {
    lsp::InlayHint {
        position: file.position(hint.offset),
        label: lsp::InlayHintLabel::String(hint.label),
        padding_left: Some(true),
        kind: None,
        text_edits: None,
        tooltip: None,
        padding_right: None,
        data: None,
    }
}

pub fn code_lens(file: &FileSnapshot, lens: slide_ide::CodeLens) -> lsp::CodeLens {
    let command = VersionedEdit::new(file, &lens.edit).to_command(lens.title);
    lsp::CodeLens { range: file.range(lens.span), command: Some(command), data: None }
}

pub fn symbols(file: &FileSnapshot, outline: Vec<Symbol>) -> Vec<lsp::DocumentSymbol> {
    #[expect(deprecated, reason = "the field must be given although nobody should use it")]
    let convert = |symbol: Symbol| lsp::DocumentSymbol {
        name: symbol.name,
        kind: match symbol.kind {
            SymbolKind::Puzzle => lsp::SymbolKind::MODULE,
            SymbolKind::Board | SymbolKind::Target => lsp::SymbolKind::STRUCT,
            SymbolKind::Solution => lsp::SymbolKind::FUNCTION,
        },
        range: file.range(symbol.span),
        selection_range: file.range(symbol.selection),
        detail: symbol.detail,
        children: (symbol.kind == SymbolKind::Puzzle).then(|| symbols(file, symbol.children)),
        tags: None,
        deprecated: None,
    };
    outline.into_iter().map(convert).collect()
}

/// For an editor that cannot nest symbols.
pub fn flat_symbols(
    file: &FileSnapshot,
    nested: Vec<lsp::DocumentSymbol>,
) -> Vec<lsp::SymbolInformation> {
    #[expect(deprecated, reason = "the field must be given although nobody should use it")]
    let convert = |symbol: &lsp::DocumentSymbol, container_name| lsp::SymbolInformation {
        name: symbol.name.clone(),
        kind: symbol.kind,
        location: lsp::Location::new(file.uri.clone(), symbol.range),
        container_name,
        tags: None,
        deprecated: None,
    };
    let mut flat = Vec::new();
    for puzzle in nested {
        flat.push(convert(&puzzle, None));
        flat.extend(
            puzzle.children.iter().flatten().map(|part| convert(part, Some(puzzle.name.clone()))),
        );
    }
    flat
}

pub fn folding_range(file: &FileSnapshot, fold: &Fold) -> lsp::FoldingRange {
    let lines = file.snapshot.lines();
    lsp::FoldingRange {
        start_line: lines.line_of(fold.span.start),
        end_line: lines.line_of(fold.span.end),
        kind: fold.is_comment.then_some(lsp::FoldingRangeKind::Comment),
        ..lsp::FoldingRange::default()
    }
}

pub fn semantic_token_legend() -> lsp::SemanticTokensLegend {
    let blocks = (0..BLOCK_COLOURS).map(|colour| format!("block{colour}").into());
    let token_types = TOKEN_TYPES.into_iter().map(lsp::SemanticTokenType::new).chain(blocks);
    lsp::SemanticTokensLegend { token_types: token_types.collect(), token_modifiers: Vec::new() }
}

fn index_in_legend(kind: TokenKind) -> usize {
    match kind {
        TokenKind::Comment => 0,
        TokenKind::Keyword => 1,
        TokenKind::String => 2,
        TokenKind::Number => 3,
        TokenKind::Directions => 4,
        TokenKind::Wall => 5,
        TokenKind::Gap => 6,
        TokenKind::Gate => 7,
        TokenKind::Block { colour } => TOKEN_TYPES.len() + colour,
    }
}

/// Each token is placed relative to the one before, so a very long line is measured only once.
pub fn semantic_tokens(file: &FileSnapshot, tokens: &[SemanticToken]) -> lsp::SemanticTokens {
    let (text, lines) = (file.snapshot.text(), file.snapshot.lines());
    let (mut last_line, mut last_start) = (0, 0);
    let convert = |&SemanticToken { span, kind }: &SemanticToken| {
        let line = lines.line_of(span.start);
        let from = if line == last_line { last_start } else { lines.line(text, line).start };
        let delta_line = line - last_line;
        (last_line, last_start) = (line, span.start);
        lsp::SemanticToken {
            delta_line,
            delta_start: file.width(Span::new(from, span.start)),
            length: file.width(span),
            token_type: index_in_legend(kind) as u32,
            token_modifiers_bitset: 0,
        }
    };
    lsp::SemanticTokens { result_id: None, data: tokens.iter().map(convert).collect() }
}
