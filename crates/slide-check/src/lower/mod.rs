//! From a puzzle's statements to the model.
//!
//! Each stage reports all the mistakes that it can see, and a stage that fails stops those that
//! build on it. That is how one mistake gives one error.

mod blocks;
mod board;
mod cells;
mod defaults;
mod expect;
mod goals;
mod no_gap;
mod repeats;
mod rules;
mod scope;
mod solution;
mod target;

use slide_model::{Metric, Puzzle};
use slide_syntax::tree::{Statement, StatementKind};
use slide_syntax::{Keyword, Span, Spanned};

use self::board::Picture;
pub use self::board::gap_symbol;
pub use self::defaults::{default_solutions, optional_defaults, unused_default_warnings};
pub use self::scope::Scope;
use crate::entry::distinct;
use crate::{Code, Diagnostic, Entry, Metadata};

const DEFAULT_METRICS: [Metric; 3] = [Metric::Unit, Metric::Straight, Metric::Finger];
/// For each statement. Past this the cause is no typo, and seeking suggestions would take long.
const MOST_UNKNOWN_NAMES: usize = 5;

/// One puzzle being lowered.
struct Lowering<'a> {
    scope: Scope<'a>,
    text: &'a str,
    diagnostics: Vec<Diagnostic>,
    used: Vec<Span>,
}

pub fn entry(scope: Scope, name: &str) -> Entry {
    let first = &scope.own[0];
    let mut lowering =
        Lowering { scope, text: scope.text, diagnostics: Vec::new(), used: Vec::new() };
    let is_broken = |statement: &&Statement| matches!(statement.kind, StatementKind::Broken);
    let mut entry = Entry {
        name: name.to_owned(),
        span: first.span.to(scope.own[scope.own.len() - 1].span),
        title: match &first.kind {
            StatementKind::Text(name) if first.is(Keyword::Puzzle) => name.span,
            _ => first.keyword.span,
        },
        about: lowering.about(),
        puzzle: None,
        metrics: DEFAULT_METRICS.to_vec(),
        expectations: Vec::new(),
        solutions: Vec::new(),
        diagnostics: Vec::new(),
        cells: None,
        target: None,
        allowed: scope.allowed(&mut lowering.diagnostics),
        has_broken_expect: scope
            .all()
            .filter(is_broken)
            .any(|statement| statement.is(Keyword::Expect)),
        used: Vec::new(),
    };
    if !scope.all().filter(is_broken).any(|statement| may_change_meaning(scope.text, statement)) {
        lowering.meaning(&mut entry);
    }
    Entry { diagnostics: repeats::merged(lowering.diagnostics), used: lowering.used, ..entry }
}

fn may_change_meaning(text: &str, broken: &Statement) -> bool {
    use Keyword::{Allow, Author, Expect, Note, Puzzle, Solution, Source, Tag};
    let harmless = [Puzzle, Author, Source, Note, Tag, Allow, Expect, Solution];
    Keyword::among(&harmless, &text[broken.keyword.span]).is_none()
}

fn metric_of(keyword: Keyword) -> Option<Metric> {
    Metric::from_name(keyword.text())
}

impl<'a> Lowering<'a> {
    fn meaning(&mut self, entry: &mut Entry) -> Option<()> {
        let picture = self.picture(entry.title)?;
        entry.cells = Some(picture.cells.clone());
        let sketches = self.target_sketches(&picture);
        let puzzle = self.blocks(&picture, sketches.as_deref().unwrap_or_default())?;
        let sketches = sketches?;
        entry.target = sketches.first().map(|sketch| sketch.heading);
        let metrics = self.metrics(&puzzle);
        let puzzle = self.with_target(puzzle, &picture, &sketches)?;
        entry.metrics = metrics?;
        entry.expectations = self.expectations(&puzzle, entry.own_metric());
        entry.solutions = self.solutions(&puzzle, &picture, entry.own_metric());
        entry.puzzle = Some(puzzle);
        Some(())
    }

    /// Reports the mistake. The `None` is for the caller to give up with.
    fn fail<T>(&mut self, diagnostic: Diagnostic) -> Option<T> {
        self.diagnostics.push(diagnostic);
        None
    }

    /// The stage's value, unless it reported anything.
    fn flawless<T>(&mut self, stage: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let before = self.diagnostics.len();
        let value = stage(self);
        (self.diagnostics.len() == before).then_some(value)
    }

    /// The puzzle's own statements of this kind, or else the defaults.
    fn inherited(&mut self, keyword: Keyword) -> Vec<&'a Statement> {
        let of_kind =
            |statements: &'a [Statement]| statements.iter().filter(|s| s.is(keyword)).collect();
        let own: Vec<&Statement> = of_kind(self.scope.own);
        let found = if own.is_empty() { of_kind(self.scope.defaults) } else { own };
        self.used.extend(found.iter().map(|statement| statement.span));
        found
    }

    /// As [`Self::inherited`], for a statement that may stand only once. The outer `None` is failure.
    fn only(&mut self, keyword: Keyword, help: &str) -> Option<Option<&'a Statement>> {
        match self.inherited(keyword)[..] {
            [first, second, ..] => {
                let message = format!("a puzzle has only one `{keyword}`");
                let error = Diagnostic::new(
                    Code::DuplicateStatement,
                    message,
                    second.keyword.span,
                    "the second",
                );
                self.fail(error.also(first.keyword.span, "the first").help(help))
            }
            ref found => Some(found.first().copied()),
        }
    }

    fn about(&mut self) -> Metadata {
        let mut joined = |keyword, separator| {
            let parts =
                self.inherited(keyword).into_iter().filter_map(|statement| match &statement.kind {
                    StatementKind::Text(text) => Some(text.value.as_str()),
                    _ => None,
                });
            Some(parts.collect::<Vec<&str>>())
                .filter(|parts| !parts.is_empty())
                .map(|parts| parts.join(separator))
        };
        Metadata {
            author: joined(Keyword::Author, ", "),
            source: joined(Keyword::Source, ", "),
            note: joined(Keyword::Note, "\n"),
            tags: self.scope.tags(),
        }
    }

    fn metrics(&mut self, puzzle: &Puzzle) -> Option<Vec<Metric>> {
        let statement =
            self.only(Keyword::Moves, "list the metrics on one line, the puzzle's own first")?;
        let Some(Statement { kind: StatementKind::Moves(words), .. }) = statement else {
            return Some(DEFAULT_METRICS.to_vec());
        };
        words
            .iter()
            .map(|&word| self.metric(word, puzzle))
            .collect::<Option<Vec<Metric>>>()
            .map(distinct)
    }

    fn metric(&mut self, word: Spanned<Keyword>, puzzle: &Puzzle) -> Option<Metric> {
        let metric = metric_of(word.value)?;
        if metric.applies_to(puzzle) {
            return Some(metric);
        }
        let error = not_a_tile_puzzle(puzzle, "`multi` counts moves", word.span);
        self.fail(error.help("count in `unit`, `straight` or `finger`"))
    }
}

fn not_a_tile_puzzle(puzzle: &Puzzle, what: &str, span: Span) -> Diagnostic {
    let message = format!("{what} only in a tile puzzle");
    Diagnostic::new(Code::NotATilePuzzle, message, span, crate::describe::why_not_tiles(puzzle))
        .note(
            "in a tile puzzle every block is 1×1 and free, one cell is empty, and there is no gate",
        )
}

fn needs_target(what: &str, span: Span) -> Diagnostic {
    Diagnostic::new(
        Code::NeedsTarget,
        format!("{what} needs a target"),
        span,
        "this puzzle has none",
    )
    .help("add one, such as `target A at 1, 1`")
}

impl Picture<'_> {
    fn unknown_block(&self, name: &str, span: Span) -> Diagnostic {
        let message = format!("the board has no block `{}`", slide_syntax::truncated(name));
        let error = Diagnostic::new(Code::UnknownBlock, message, span, "not on the board");
        let names = || self.figures.iter().map(|figure| figure.name.as_ref());
        let parts: Vec<&str> = slide_syntax::Symbol::characters(name).take(64).collect();
        if let Some(near) = slide_syntax::closest(name, names()) {
            error.did_you_mean(near)
        } else if parts.len() > 1 && parts.iter().all(|part| self.figure(part).is_some()) {
            error.help(format!(
                "if these are several blocks, part them with spaces: `{}`",
                parts.join(" ")
            ))
        } else {
            let shown = names().map(|name| format!("`{}`", slide_syntax::truncated(name)));
            match self.figures.len() {
                0 => error.help("the board has no blocks at all"),
                _ => error.help(format!("the board has {}", slide_syntax::listed(shown, "and"))),
            }
        }
    }
}
