//! The parser. The tokens are first split into statements, so that an error stays within one.

mod diagnose;
mod drawn_fences;
mod grammar;
mod lexical_errors;
mod moves;
mod primitives;
mod rows;
mod rule_grammar;
mod splitter;

use self::splitter::{StatementSplitter, StatementTokens};
use crate::edit::{Edit, Fix};
use crate::error::{SyntaxError, SyntaxErrorKind};
use crate::keyword::Keyword;
use crate::lexer::tokens;
use crate::span::{Span, Spanned};
use crate::tree::{Statement, StatementKind, Tree};

/// Always yields a tree. Its errors say what had to be left out.
pub fn parse(text: &str) -> Tree {
    let mut tree = Tree::default();
    let mut splitter = StatementSplitter::new(tokens(text));
    // Error recovery: the lines after a broken statement count as part of it, until a keyword
    // starts a line.
    let mut recovering = false;
    while let Some(unparsed) = splitter.next() {
        let first = unparsed.tokens[0];
        let known = Keyword::among(Keyword::STATEMENTS, first.text);
        let keyword = known.or_else(|| diagnose::intended_keyword(&unparsed.tokens));
        if keyword.is_none()
            && recovering
            && let Some(broken) = tree.statements.last_mut()
        {
            broken.span.end = unparsed.span().end;
            continue;
        }

        let kind = match known {
            Some(keyword) => statement(text, keyword, unparsed, &mut tree.errors),
            None => {
                tree.errors.push(diagnose::unknown_statement(&unparsed.tokens, keyword));
                StatementKind::Broken
            }
        };
        recovering = matches!(kind, StatementKind::Broken) && !unparsed.is_closed();
        let keyword = Spanned { value: keyword, span: first.span };
        tree.statements.push(Statement { span: unparsed.span(), keyword, kind });
    }
    tree.comments = splitter.into_comments();
    tree.errors.sort_by_key(|error| error.span.start);
    if is_not_a_puzzle_file(&tree) {
        report_as_not_a_puzzle(text, &mut tree);
    }
    tree
}

fn statement(
    text: &str,
    keyword: Keyword,
    unparsed: &StatementTokens,
    errors: &mut Vec<SyntaxError>,
) -> StatementKind {
    let tokens = &unparsed.tokens;
    if !unparsed.starts_line {
        let message = "a statement must start its own line";
        errors.push(
            SyntaxError::new(SyntaxErrorKind::UnexpectedToken, tokens[0].span, message)
                .label("this follows another statement")
                .help("break the line after the `}`")
                .fix(
                    Fix::new("break the line", [Edit::insert(tokens[0].span.start, "\n")])
                        .certain(),
                ),
        );
    }
    let mut early_errors: Vec<SyntaxError> =
        diagnose::unquoted_text(text, keyword, tokens).into_iter().collect();
    if early_errors.is_empty() {
        early_errors = lexical_errors::find(tokens);
        if keyword == Keyword::Board && !early_errors.is_empty() {
            drawn_fences::offer_fix(text, tokens, &mut early_errors);
        }
    }
    if early_errors.is_empty() {
        early_errors.extend(
            unparsed.unclosed.map(|open| diagnose::unclosed_brace(text, open, unparsed.span())),
        );
    }
    if !early_errors.is_empty() {
        errors.extend(early_errors);
        return StatementKind::Broken;
    }
    grammar::statement(keyword, tokens, errors).unwrap_or(StatementKind::Broken)
}

/// Go's `present` talks also end in `.slide`, and deserve one message rather than hundreds.
fn is_not_a_puzzle_file(tree: &Tree) -> bool {
    let is_board_or_target = |statement: &Statement| {
        statement.grid().is_some() || statement.is(Keyword::Board) || statement.is(Keyword::Target)
    };
    tree.errors.first().is_some_and(|error| error.kind == SyntaxErrorKind::UnknownStatement)
        && tree.statements[0].keyword.value.is_none()
        && !tree.statements.iter().any(is_board_or_target)
}

fn report_as_not_a_puzzle(text: &str, tree: &mut Tree) {
    let first = tree.statements[0].keyword.span;
    let help = if text.lines().any(|line| line.starts_with("* ") || line.starts_with("## ")) {
        "it looks like a talk for Go's `present`, which uses the same file extension"
    } else {
        "draw the board between braces: `board { 1 2 3 / 4 . 5 }`"
    };
    tree.errors = vec![
        SyntaxError::new(SyntaxErrorKind::NotAPuzzleFile, first, "this is not a sliding puzzle")
            .label("no statement starts like this, and the file has no `board`")
            .help(help),
    ];
    tree.statements = vec![Statement {
        span: Span::new(first.start, text.len() as u32),
        keyword: Spanned { value: None, span: first },
        kind: StatementKind::Broken,
    }];
}
