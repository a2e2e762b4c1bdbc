//! Lowering: from a puzzle's statements to the model.
//!
//! Each stage reports all the mistakes that it can see, and a stage that fails stops those that
//! build on it. That is how one mistake gives one error.

mod blocks;
mod board;
mod cells;
mod colours;
mod compatibility;
mod conditions;
mod context;
mod defaults;
mod drawn_board;
mod errors;
mod exits;
mod expect;
mod fences;
mod goals;
mod ground;
mod groups;
mod layers;
mod merge_errors;
mod metadata;
mod metrics;
mod no_gap;
mod ranges;
mod regions;
mod replay;
mod rules;
mod slips;
mod solution;
mod target;

use std::collections::BTreeSet;

use slide_syntax::Keyword;
use slide_syntax::tree::{Statement, StatementKind};

use self::context::Lowering;
pub use self::defaults::{default_solutions, optional_defaults, unused_default_warnings};
pub use self::drawn_board::written_colour;
use self::merge_errors::merge_repeated_errors;
use self::metrics::DEFAULT_METRICS;
pub use self::replay::{Replay, ReplayError, read_moves};
pub use self::rules::{AXES, GROUPING, LABELS, MOTION};
use crate::entry::Entry;
use crate::scope::Scope;

pub fn entry(scope: Scope, name: &str) -> Entry {
    let first = &scope.own[0];
    let mut lowering = Lowering::new(scope);
    let is_broken = |statement: &&Statement| matches!(statement.kind, StatementKind::Broken);
    let mut entry = Entry {
        name: name.to_owned(),
        span: first.span.to(scope.own[scope.own.len() - 1].span),
        title: match &first.kind {
            StatementKind::Text(name) if first.is(Keyword::Puzzle) => name.span,
            _ => first.keyword.span,
        },
        metadata: lowering.metadata(),
        puzzle: None,
        metrics: DEFAULT_METRICS.to_vec(),
        expectations: Vec::new(),
        solutions: Vec::new(),
        diagnostics: Vec::new(),
        cells: None,
        target: None,
        target_names: Vec::new(),
        allowed: scope.allowed(&mut lowering.diagnostics),
        has_broken_expect: scope
            .all()
            .filter(is_broken)
            .any(|statement| statement.is(Keyword::Expect)),
        used_spans: Vec::new(),
        ruled_by_colour: Vec::new(),
        shares_defaults: false,
    };
    if !scope.all().filter(is_broken).any(|statement| may_change_meaning(scope.text, statement)) {
        lowering.lower_puzzle(&mut entry);
    }
    Entry {
        diagnostics: merge_repeated_errors(lowering.diagnostics),
        used_spans: lowering.used_spans,
        ruled_by_colour: lowering.ruled_by_colour,
        ..entry
    }
}

fn may_change_meaning(text: &str, broken: &Statement) -> bool {
    use Keyword::{Allow, Author, Expect, Note, Puzzle, Solution, Source, Tag};
    let harmless = [Puzzle, Author, Source, Note, Tag, Allow, Expect, Solution];
    Keyword::among(&harmless, &text[broken.keyword.span]).is_none()
}

impl Lowering<'_> {
    /// Runs the stages in order, and fills in the entry as far as they succeed.
    fn lower_puzzle(&mut self, entry: &mut Entry) -> Option<()> {
        let mut drawn_board = self.lower_board(entry.title)?;
        entry.cells = Some(drawn_board.cells.clone());
        self.without_errors(|this| this.add_hidden_names(&mut drawn_board))?;
        self.without_errors(|this| this.add_colours(&mut drawn_board))?;
        let targets = self.read_targets(&drawn_board);
        let puzzle = self.lower_blocks(&drawn_board, targets.as_deref().unwrap_or_default())?;
        let targets = targets?;
        entry.target = targets.first().map(|target| target.heading);
        let named = BTreeSet::from_iter(targets.iter().flat_map(|target| target.name_ids()));
        entry.target_names =
            named.into_iter().map(|id| drawn_board.names[id].name.to_string()).collect();
        let metrics = self.lower_metrics(&puzzle);
        let puzzle = self.resolve_targets(puzzle, &drawn_board, &targets)?;
        entry.metrics = metrics?;
        entry.expectations = self.lower_expectations(&puzzle, entry.own_metric());
        entry.solutions = self.replay_solutions(&puzzle, entry.own_metric());
        self.warn_of_blocked_exits(&puzzle, &drawn_board);
        self.warn_of_slips(&puzzle, &drawn_board);
        entry.puzzle = Some(puzzle);
        Some(())
    }
}
