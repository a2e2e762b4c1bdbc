//! Variants of the public operations that only the command line has.

use slide_check::{describe, questions, write};
use slide_solver::{Findings, default_method};

use crate::enums::{Method, Metric};
use crate::error::Error;
use crate::game::state::GameState;
use crate::generate::GenerateOptions;
use crate::puzzle::Puzzle;
use crate::report::Report;
use crate::scramble::{ScrambleError, ScrambleOptions};
use crate::solver::Solver;

/// As [`Solver::check`], but only for the optimal counts, in this metric too if one is given.
pub fn check_counts(solver: &Solver, puzzle: &Puzzle, metric: Option<Metric>) -> Report {
    let puzzle = puzzle.also_reporting(puzzle.metric_or_own(metric));
    let (asked, findings) = solver.answer_checks(&puzzle, questions::for_counts(&puzzle.entry));
    Report::new(&puzzle, &asked, &findings)
}

/// What can be said without a search, for a puzzle on which an operation has failed.
pub fn unsearched_report(puzzle: &Puzzle) -> Report {
    Report::new(puzzle, &[], &Findings::default())
}

/// Whether an analysis of only the start's component has a chance within the memory limit.
pub fn start_may_fit(solver: &Solver, puzzle: &Puzzle) -> bool {
    let may_fit = |model| slide_solver::graph::start_may_fit(model, solver.backend.resources());
    puzzle.entry.puzzle.as_ref().is_some_and(may_fit)
}

/// As [`Solver::scramble`], under a comment with the command that makes the same puzzles again. After
/// an error the text has the puzzles that were made, and is empty if there are none.
pub fn scramble_with_command(
    solver: &Solver,
    options: &ScrambleOptions,
) -> (String, Result<(), ScrambleError>) {
    let comment = write::comment(&options.command_line());
    let mut text = comment.clone();
    let outcome = solver.scramble_onto(&mut text, options);
    (if text == comment { String::new() } else { text }, outcome)
}

/// The flags of the command that makes the same puzzles, apart from those that name files.
pub fn generate_flags(options: &GenerateOptions) -> String {
    options.flags()
}

pub fn model_of(puzzle: &Puzzle) -> Result<&slide_model::Puzzle, Error> {
    puzzle.model()
}

/// A metric or a method that does not apply to the puzzle gives way to the puzzle's default.
pub fn start_game(
    puzzle: &Puzzle,
    metric: Option<Metric>,
    method: Option<Method>,
) -> Result<GameState, Error> {
    let model = puzzle.model()?;
    let metric = metric.map(slide_model::Metric::from).filter(|it| it.applies_to(model));
    let metric = metric.unwrap_or(puzzle.entry.own_metric());
    let method =
        method.map(Into::into).filter(|&it| describe::why_unsupported(model, metric, it).is_none());
    Ok(GameState::new(model.clone(), metric, method.unwrap_or_else(|| default_method(model))))
}
