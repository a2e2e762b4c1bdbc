//! Lowers the solutions that an author wrote.

use slide_model::{Direction, Game, Method, Metric, Puzzle};
use slide_syntax::tree::{Move, Solution, Statement, StatementKind};
use slide_syntax::{Edit, Fix, Span};

use super::context::Lowering;
use super::errors::needs_target;
use super::replay::Replay;
use crate::code::Code;
use crate::diagnostic::Diagnostic;
use crate::entry::WrittenSolution;

impl Lowering<'_> {
    pub(super) fn replay_solutions(
        &mut self,
        puzzle: &Puzzle,
        own_metric: Metric,
    ) -> Vec<WrittenSolution> {
        let own = self.scope.own;
        let each = |statement: &Statement| match &statement.kind {
            StatementKind::Solution(written) => {
                self.solution(statement, written, puzzle, own_metric)
            }
            _ => None,
        };
        own.iter().filter_map(each).collect()
    }

    fn solution(
        &mut self,
        statement: &Statement,
        written: &Solution,
        puzzle: &Puzzle,
        own_metric: Metric,
    ) -> Option<WrittenSolution> {
        if puzzle.target().is_none() {
            let reported = self.diagnostics.iter().any(|error| error.code == Code::NeedsTarget);
            return if reported {
                None
            } else {
                self.fail(needs_target("a solution", statement.keyword.span))
            };
        }
        let metric = written.metric.map_or(Some(own_metric), |word| self.metric(word, puzzle))?;
        let mut replay = Replay::new(self.text, Game::new(puzzle), false);
        let outcome = replay.run(written);
        if let Err(Some(error)) = &outcome {
            let as_gap_moves = Replay::new(self.text, Game::new(puzzle), true).run(written).is_ok();
            let error = (**error).clone();
            self.diagnostics.push(if as_gap_moves {
                with_reversal_fix(self.text, written, error)
            } else {
                error
            });
        }
        replay.route.truncate(replay.moves.last().map_or(0, |&(_, steps)| steps));
        let metric_end = written.metric.map_or(statement.keyword.span.end, |word| word.span.end);
        Some(WrittenSolution {
            attribution: Span::new(
                metric_end,
                written.method.map_or(metric_end, |word| word.span.end),
            ),
            span: statement.span,
            braces: written.braces,
            metric,
            method: written
                .method
                .map_or(Some(Method::Optimal), |word| Method::from_name(word.value.text())),
            route: replay.route,
            moves: replay.moves,
            solves: outcome.is_ok(),
        })
    }
}

fn with_reversal_fix(text: &str, written: &Solution, error: Diagnostic) -> Diagnostic {
    let opposite = |letter: char| {
        Direction::from_letter(letter).map_or(letter, |direction| direction.opposite().letter())
    };
    let paths = written.moves.iter().filter(|written| matches!(written.value, Move::Tiles(_)));
    let edits = paths.map(|path| {
        Edit::replace(path.span, text[path.span].chars().map(opposite).collect::<String>())
    });
    error
        .note("these letters do solve the puzzle as moves of the gap, which is how textbooks write them")
        .help("here a letter is the way that the tile moves, so swap U with D, and L with R")
        .fix(Fix::new("reverse the directions", edits).certain())
}
