//! Tokens to a tree. The text is first cut into statements, so that an error stays within one.

mod characters;
mod cut;
mod grammar;
mod mistakes;
mod moves;
mod primitives;
mod rows;

use self::cut::{Piece, Pieces};
use crate::tree::{Statement, StatementKind};
use crate::{Edit, Fix, Keyword, Span, Spanned, SyntaxError, SyntaxErrorKind, Tree, tokens};

/// Always yields a tree. Its errors say what had to be left out.
pub fn parse(text: &str) -> Tree {
    let mut tree = Tree::default();
    let mut pieces = Pieces::new(tokens(text));
    // What follows a broken statement is taken for more of it, until a keyword starts a line.
    let mut recovering = false;
    while let Some(piece) = pieces.next() {
        let first = piece.tokens[0];
        let known = Keyword::among(Keyword::STATEMENTS, first.text);
        let keyword = known.or_else(|| mistakes::intended_keyword(&piece.tokens));
        if keyword.is_none()
            && recovering
            && let Some(broken) = tree.statements.last_mut()
        {
            broken.span.end = piece.span().end;
            continue;
        }

        let kind = match known {
            Some(keyword) => statement(text, keyword, piece, &mut tree.errors),
            None => {
                tree.errors.push(mistakes::unknown_statement(&piece.tokens, keyword));
                StatementKind::Broken
            }
        };
        recovering = matches!(kind, StatementKind::Broken) && !piece.is_closed();
        let keyword = Spanned { value: keyword, span: first.span };
        tree.statements.push(Statement { span: piece.span(), keyword, kind });
    }
    tree.comments = pieces.into_comments();
    tree.errors.sort_by_key(|error| error.span.start);
    if is_some_other_kind_of_file(&tree) {
        disown(text, &mut tree);
    }
    tree
}

fn statement(
    text: &str,
    keyword: Keyword,
    piece: &Piece,
    errors: &mut Vec<SyntaxError>,
) -> StatementKind {
    let tokens = &piece.tokens;
    if !piece.starts_line {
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
    let mut faults: Vec<SyntaxError> =
        mistakes::unquoted_text(text, keyword, tokens).into_iter().collect();
    if faults.is_empty() {
        faults = characters::faults(tokens);
    }
    if faults.is_empty() {
        faults
            .extend(piece.unclosed.map(|open| mistakes::unclosed_brace(text, open, piece.span())));
    }
    if !faults.is_empty() {
        errors.extend(faults);
        return StatementKind::Broken;
    }
    grammar::statement(keyword, tokens, errors).unwrap_or(StatementKind::Broken)
}

/// Go's `present` talks also end in `.slide`, and deserve one message rather than hundreds.
fn is_some_other_kind_of_file(tree: &Tree) -> bool {
    let draws = |statement: &Statement| {
        statement.grid().is_some() || statement.is(Keyword::Board) || statement.is(Keyword::Target)
    };
    tree.errors.first().is_some_and(|error| error.kind == SyntaxErrorKind::UnknownStatement)
        && tree.statements[0].keyword.value.is_none()
        && !tree.statements.iter().any(draws)
}

fn disown(text: &str, tree: &mut Tree) {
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
