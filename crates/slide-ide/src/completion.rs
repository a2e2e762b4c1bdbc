//! What could be typed next: keywords, metrics, names, codes and legal moves.

use std::collections::BTreeSet;

use slide_check::{Code, Severity};
use slide_model::Route;
use slide_syntax::tree::{Statement, StatementKind};
use slide_syntax::{Keyword, Span, Token, TokenKind, tokens};

use crate::keywords::documentation;
use crate::markdown::picture;
use crate::snapshot::Snapshot;

const MAX_MOVES: usize = 200;

#[derive(Debug)]
pub struct Completions {
    /// What has been typed so far, and is replaced by the item that is chosen.
    pub replaced: Span,
    /// In the order in which to show them.
    pub items: Vec<Completion>,
}

#[derive(Debug)]
pub struct Completion {
    pub text: String,
    pub kind: CompletionKind,
    /// In Markdown.
    pub documentation: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Keyword,
    WarningCode,
    Block,
    Move,
}

pub fn completions(snapshot: &Snapshot, offset: u32) -> Completions {
    let (document, text) = (&snapshot.document, snapshot.text());
    let line = snapshot.line_at(offset);
    let mut before: Vec<Token> = tokens(&text[Span::new(line.start, offset)]).collect();
    if before
        .last()
        .is_some_and(|last| matches!(last.kind, TokenKind::Comment | TokenKind::UnclosedString))
    {
        return Completions { replaced: Span::at(offset), items: Vec::new() };
    }
    // The word being typed starts after a space, since it may hold the `:` of a move or the `-` of a code.
    let mut typed = Span::at(offset);
    let continues = |token: &mut Token, typed: Span| {
        matches!(token.kind, TokenKind::Word | TokenKind::Colon | TokenKind::Dash | TokenKind::Dot)
            && line.start + token.span.end == typed.start
    };
    while let Some(token) = before.pop_if(|token| continues(token, typed)) {
        typed.start = line.start + token.span.start;
    }

    let inside = |braces: Span| braces.start < offset && offset < braces.end;
    let items = match document.statement_at(offset) {
        Some(Statement { kind: StatementKind::Solution(solution), .. })
            if inside(solution.braces) =>
        {
            legal_moves(snapshot, typed.start).unwrap_or_default()
        }
        Some(statement) if statement.grid().is_some_and(|grid| inside(grid.braces)) => {
            let wants_names = matches!(statement.kind, StatementKind::Target(_))
                && text[typed].chars().all(char::is_alphanumeric);
            if wants_names { block_names(snapshot, offset) } else { Vec::new() }
        }
        // This is a grid that has not been closed yet, in which a name must not become a keyword.
        Some(Statement { span, kind: StatementKind::Broken, .. })
            if tokens(&text[Span::new(span.start, offset.max(span.start))])
                .filter(|it| matches!(it.kind, TokenKind::Open | TokenKind::Close))
                .last()
                .is_some_and(|it| it.kind == TokenKind::Open) =>
        {
            Vec::new()
        }
        _ => outside_braces(snapshot, offset, &before),
    };
    Completions { replaced: typed, items }
}

/// Outside braces, the earlier words on the line decide what may follow.
fn outside_braces(snapshot: &Snapshot, offset: u32, before: &[Token]) -> Vec<Completion> {
    use Keyword::*;
    let Some(first) = before.first() else { return keywords(Keyword::STATEMENTS) };
    let word = |token: &Token| Keyword::among(Keyword::ALL, token.text);
    let last = before.last().and_then(word);
    let is_comma = |token: &Token| token.kind == TokenKind::Comma;
    let with_names = |words: &[Keyword]| {
        block_names(snapshot, offset).into_iter().chain(keywords(words)).collect()
    };
    let list = |words: &[Keyword]| -> Vec<Completion> {
        [with_names(words), colours_in_use(snapshot, offset)].into_iter().flatten().collect()
    };
    let has = |keyword: Keyword| before[1..].iter().any(|token| word(token) == Some(keyword));
    if before.iter().any(|token| token.kind == TokenKind::Open) {
        return Vec::new();
    }
    match (Keyword::among(Keyword::STATEMENTS, first.text), last) {
        (Some(Or), Some(Or)) => keywords(&[Target]),
        (Some(Or | Target), Some(Target)) => with_names(&[Ordered, Anywhere, All]),
        (Some(Or | Target), Some(And)) => with_names(&[]),
        (Some(Or | Target), Some(All)) => keywords(&[Out]),
        (Some(Or | Target | Exit), Some(At)) => keywords(Keyword::EDGES),
        (Some(Or | Target), Some(Ordered | Anywhere)) => Vec::new(),
        (Some(Or | Target), _) if matches!(word(&before[before.len() - 2]), Some(Target | And)) => {
            keywords(&[At, Out])
        }
        (Some(Or | Target), _) => keywords(&[And]),
        (Some(Fence), Some(Fence | And)) => keywords(&[Right, Below]),
        (Some(Fence), Some(Right)) => keywords(&[Of]),
        (Some(Fence), _)
            if before.iter().rev().take_while(|it| word(it).is_none()).any(is_comma) =>
        {
            keywords(&[And])
        }
        (Some(Fence), _) | (Some(Confine), Some(All)) => Vec::new(),
        (Some(Exit), Some(When)) | (Some(Lock), Some(Until)) => list(&[Any, Odd, Even]),
        (Some(Exit | Lock), Some(Any | Out)) => Vec::new(),
        (Some(Exit | Lock), Some(Odd | Even)) => keywords(&[Out]),
        (Some(Exit | Lock), _) if has(When) || has(Until) => {
            if has(Any) {
                keywords(&[Out])
            } else {
                list(&[Out])
            }
        }
        (Some(Exit), Some(Of)) => {
            keywords(if has(Top) || has(Bottom) { &[Row] } else { &[Column] })
        }
        (Some(Exit), Some(Row | Column)) => Vec::new(),
        (Some(Exit), _) if has(At) => {
            keywords(if last.is_none() && !has(Of) { &[When, Of] } else { &[When] })
        }
        (Some(Hole | Stop), _) if has(At) => Vec::new(),
        (Some(Stop), _) | (Some(Exit | Hole), Some(All)) => keywords(&[At]),
        (Some(Hole), Some(Hole)) => list(&[At, All]),
        (Some(Exit | Hole), _) if before.len() > 1 => list(&[At]),
        (Some(Lock), Some(All)) => keywords(&[Until]),
        (Some(Lock), _) if before.len() > 1 => list(&[Until]),
        (Some(Hide), _) => match before.len() {
            2 => keywords(&[In]),
            3 => with_names(&[]),
            _ => Vec::new(),
        },
        (Some(Colour), _) => match before.len() {
            1 => colours(slide_model::Colour::words().map(String::from)),
            2 => with_names(&[All]),
            _ => with_names(&[]),
        },
        (Some(Push), Some(Up)) => keywords(&[To]),
        (Some(Push), _) if has(To) => Vec::new(),
        (Some(Push), Some(All)) => keywords(&[Up]),
        (Some(Push), _) if before.len() > 1 => list(&[Up]),
        (Some(Wrap), Some(Wrap)) => keywords(&[Rows, Columns]),
        (Some(Wrap | Tilt), _) => Vec::new(),
        (Some(Moves), _) => keywords(Keyword::METRICS),
        (Some(Expect), _) if before.len() == 1 || is_comma(&before[before.len() - 1]) => {
            keywords(&[Keyword::METRICS, Keyword::VERDICTS, Keyword::FIGURES].concat())
        }
        (Some(Solution), Some(Solution)) => keywords(&[Keyword::METRICS, &[By]].concat()),
        (Some(Solution), Some(By)) => keywords(Keyword::METHODS),
        (Some(Solution), Some(metric)) if Keyword::METRICS.contains(&metric) => keywords(&[By]),
        (Some(Allow), _) => warning_codes(),
        (None | Some(Puzzle | Board | Expect | Solution | Author | Source | Note | Tag), _) => {
            Vec::new()
        }
        _ => list(if before.len() == 1 { &[All] } else { &[] }),
    }
}

fn keywords(words: &[Keyword]) -> Vec<Completion> {
    let suggest = |&word: &Keyword| Completion {
        text: word.to_string(),
        kind: CompletionKind::Keyword,
        documentation: Some(documentation(word).to_owned()),
    };
    words.iter().map(suggest).collect()
}

fn warning_codes() -> Vec<Completion> {
    let suggest = |code: &Code| Completion {
        text: code.to_string(),
        kind: CompletionKind::WarningCode,
        documentation: code.page().lines().next().map(String::from),
    };
    Code::ALL.iter().filter(|code| code.severity() == Severity::Warning).map(suggest).collect()
}

/// The names on the board. In the defaults, the board of the first puzzle is used.
fn block_names(snapshot: &Snapshot, offset: u32) -> Vec<Completion> {
    let document = &snapshot.document;
    let puzzle = document.puzzle_at(offset).or(snapshot.puzzles().next());
    let definitions = document.reading(puzzle).definitions();
    let mut names = Vec::from_iter(definitions.into_iter().map(|span| &snapshot.text()[span]));
    names.sort_unstable_by_key(|name| (slide_model::number_in(name), *name));
    names.dedup();
    names
        .into_iter()
        .map(|name| Completion {
            text: name.to_owned(),
            kind: CompletionKind::Block,
            documentation: None,
        })
        .collect()
}

/// The colours that the puzzle's blocks have, as a list of names writes them.
fn colours_in_use(snapshot: &Snapshot, offset: u32) -> Vec<Completion> {
    let puzzle = snapshot.document.puzzle_at(offset).or(snapshot.puzzles().next());
    let used = BTreeSet::from_iter(snapshot.document.reading(puzzle).colours().iter().copied());
    colours(used.into_iter().map(slide_write::colour_word))
}

fn colours(words: impl Iterator<Item = String>) -> Vec<Completion> {
    words
        .map(|text| Completion { text, kind: CompletionKind::Keyword, documentation: None })
        .collect()
}

fn legal_moves(snapshot: &Snapshot, offset: u32) -> Option<Vec<Completion>> {
    let entry = snapshot.document.entry(snapshot.document.puzzle_at(offset)?);
    let puzzle = entry.puzzle.as_ref()?;
    let solution = entry.solutions.iter().find(|solution| solution.braces.touches(offset))?;
    let StatementKind::Solution(written) = &snapshot.document.statement_at(offset)?.kind else {
        return None;
    };
    // After an illegal move there is no position to go on from.
    let earlier = written.moves.iter().take_while(|written| written.span.end <= offset).count();
    let steps = solution.moves.get(..earlier)?.last().map_or(0, |&(_, steps)| steps);
    let game = Route::new(solution.route.steps[..steps].to_vec()).play(puzzle).ok()?;
    let suggest = |steps: Vec<slide_model::Step>| {
        let mut after = game.clone();
        after.play_all(&steps).ok()?;
        let text =
            slide_write::moves(puzzle, &Route::new(steps), slide_model::Metric::Straight).pop()?;
        Some(Completion {
            text,
            kind: CompletionKind::Move,
            documentation: Some(picture(&slide_write::board_cells(&after))),
        })
    };
    Some(game.legal_slides().take(MAX_MOVES).filter_map(suggest).collect())
}
