//! Marking an answer to a puzzle: the `grade` record.

use std::collections::HashMap;

use serde::Serialize;
use slide_check::{BadMove, PlayedAnswer, play_answer};
use slide_model::{self as model, PuzzleKey};
use slide_solver::{Bounds, Question};

use crate::enums::{Limit, Metric};
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::record::Record;
use crate::solver::Solver;

/// A grader forgets its optima once they are for this many blocks in all.
const MAX_CACHED_BLOCKS: usize = 1_000_000;

/// Whose direction a bare letter, word or arrow gives, in a tile puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Letters {
    /// That of the tile, as in `.slide` text.
    #[default]
    Tile,
    /// That of the gap, as in most textbooks.
    Gap,
}

/// How an answer is read and counted.
#[derive(Clone, Debug, Default)]
pub struct GradeOptions {
    metric: Option<Metric>,
    letters: Letters,
}

impl GradeOptions {
    /// How to count moves. The default is the puzzle's own metric.
    #[must_use]
    pub fn metric(self, metric: impl Into<Option<Metric>>) -> Self {
        Self { metric: metric.into(), ..self }
    }

    /// Whose direction a bare letter gives. The default is the tile's.
    #[must_use]
    pub fn letters(self, letters: Letters) -> Self {
        Self { letters, ..self }
    }
}

/// Whether an answer solves the puzzle, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GradeResult {
    /// Every move is legal, and the last leaves the puzzle solved.
    Solved,
    /// Every move is legal, but the puzzle is not solved at the end.
    Incomplete,
    /// A move is against the rules, or its short name is that of no block of the puzzle.
    Illegal,
    /// Something in it is not a move.
    Unreadable,
}

/// The marks of one answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename = "grade")]
#[non_exhaustive]
pub struct Grade {
    /// What the answer comes to.
    pub result: GradeResult,
    /// The number of legal moves that it begins with. `None` if it cannot be read.
    pub length: Option<u32>,
    /// The puzzle's optimum. `None` if it is unsolvable, or the optimum is out of reach.
    pub optimum: Option<u32>,
    /// Whether it is a shortest solution. `None` if that is out of reach.
    pub optimal: Option<bool>,
    /// Which move is illegal or unreadable, as they are written and counting from 1.
    pub first_bad_move: Option<usize>,
    /// The fewest moves from where its legal moves end. `None` if there is no way, or it is not known.
    pub moves_left: Option<u32>,
    /// What is wrong with it, if anything.
    pub message: Option<String>,
    /// What ran out, if that left a figure unknown.
    #[serde(skip)]
    pub limit: Option<Limit>,
}

impl crate::record::sealed::Sealed for Grade {}
impl Record for Grade {}

impl Grade {
    /// The command gives this to a row that names no puzzle.
    #[doc(hidden)]
    pub fn unreadable(message: String) -> Self {
        let (length, optimum, first_bad_move, moves_left, limit) = Default::default();
        let (result, optimal, message) = (GradeResult::Unreadable, Some(false), Some(message));
        Self { result, length, optimum, optimal, first_bad_move, moves_left, message, limit }
    }
}

impl Solver {
    /// Marks an answer. It may be `.slide` moves, direction words or arrows, tile numbers, or a JSON
    /// or Python list of these. For many answers to the same puzzles, keep a [`Grader`].
    ///
    /// ```
    /// use slide_api::{GradeOptions, GradeResult, Solver, parse};
    ///
    /// let puzzles = parse("board { 4 1 2 / 5 . 3 }\ntarget ordered")?;
    /// let grade = Solver::default().grade(&puzzles[0], "['right', 'down']", &GradeOptions::default())?;
    /// assert_eq!((grade.result, grade.moves_left), (GradeResult::Incomplete, Some(3)));
    /// # Ok::<(), slide_api::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the puzzle is invalid or has no target, or the metric does not apply to it.
    pub fn grade(
        &self,
        puzzle: &Puzzle,
        answer: &str,
        options: &GradeOptions,
    ) -> Result<Grade, Error> {
        Grader::new(self, options).grade(puzzle, answer)
    }
}

/// Marks many answers, and searches each position only once.
#[derive(Debug)]
pub struct Grader {
    solver: Solver,
    options: GradeOptions,
    distances: HashMap<(PuzzleKey, model::Metric), Distance>,
}

/// How far a position is from the target.
#[derive(Clone, Copy, Debug)]
struct Distance {
    /// `None` if the target cannot be reached.
    bounds: Option<Bounds>,
    limit: Option<Limit>,
}

impl Distance {
    fn exactly(self) -> Option<u32> {
        self.bounds.filter(|it| it.upper == Some(it.lower))?.upper
    }

    /// Whether a solution of this length is a shortest one, if that is known.
    fn is_optimum(self, length: u32) -> Option<bool> {
        let Bounds { lower, upper } = self.bounds?;
        (length == lower || upper.is_some_and(|upper| upper < length)).then_some(length == lower)
    }
}

impl Grader {
    /// Each search has the solver's limits to itself.
    pub fn new(solver: &Solver, options: &GradeOptions) -> Self {
        Self { solver: solver.clone(), options: options.clone(), distances: HashMap::new() }
    }

    /// As [`Solver::grade`].
    ///
    /// # Errors
    ///
    /// If the puzzle is invalid or has no target, or the metric does not apply to it.
    pub fn grade(&mut self, puzzle: &Puzzle, answer: &str) -> Result<Grade, Error> {
        let metric = puzzle.metric_or_own(self.options.metric);
        let model = puzzle.to_solve(metric, model::Method::Optimal)?;
        let model = model.ok_or_else(|| {
            Error::Unsupported("a puzzle with no target has no answer".to_owned())
        })?;
        let are_gap_moves = self.options.letters == Letters::Gap;
        let PlayedAnswer { route, bad_move } = play_answer(model, answer, are_gap_moves);
        let end = route.play(model).expect("the moves were replayed as they were read");
        let result = match &bad_move {
            Some(BadMove { is_readable: true, .. }) => GradeResult::Illegal,
            Some(_) => GradeResult::Unreadable,
            None if end.is_solved() => GradeResult::Solved,
            None => GradeResult::Incomplete,
        };
        let whole = self.distance(puzzle.name(), model, metric);
        let rest = match result {
            GradeResult::Unreadable => None,
            GradeResult::Solved => {
                Some(Distance { bounds: Some(Bounds { lower: 0, upper: Some(0) }), limit: None })
            }
            _ => Some(self.distance(
                puzzle.name(),
                &model.starting_from(end.position().clone()),
                metric,
            )),
        };
        let length = route.length(metric);
        let message = (result != GradeResult::Solved).then(|| {
            let fault =
                bad_move.as_ref().map_or("the moves do not end on the target", |it| &it.message);
            let remark = if whole.bounds.is_none() {
                "; this puzzle has no solution"
            } else if !solves(model, answer, !are_gap_moves) {
                if rest.is_some_and(|it| it.bounds.is_none()) {
                    "; from there the target is lost"
                } else {
                    ""
                }
            } else if are_gap_moves {
                "; the answer is right if its directions are those of the tiles"
            } else {
                "; the answer is right if its directions are those of the gap"
            };
            format!("{fault}{remark}")
        });
        Ok(Grade {
            result,
            length: (result != GradeResult::Unreadable).then_some(length),
            optimum: whole.exactly(),
            optimal: if result == GradeResult::Solved {
                whole.is_optimum(length)
            } else {
                Some(false)
            },
            first_bad_move: bad_move.map(|it| it.number),
            moves_left: rest.and_then(Distance::exactly),
            message,
            limit: whole.limit.or(rest.and_then(|it| it.limit)),
        })
    }

    fn distance(&mut self, name: &str, puzzle: &model::Puzzle, metric: model::Metric) -> Distance {
        if self.distances.len() * puzzle.blocks().len() > MAX_CACHED_BLOCKS {
            self.distances.clear();
        }
        *self.distances.entry((puzzle.key(), metric)).or_insert_with(|| {
            let question =
                self.solver.with_required_proof(Question::count_or_estimate(puzzle, metric));
            let findings = self.solver.answer(name, Some(puzzle), &[question]);
            let bounds = findings.unsolvable().is_none().then(|| findings.bounds(metric));
            Distance { bounds, limit: findings.limit(question).map(Limit::from) }
        })
    }
}

fn solves(puzzle: &model::Puzzle, answer: &str, are_gap_moves: bool) -> bool {
    let PlayedAnswer { route, bad_move } = play_answer(puzzle, answer, are_gap_moves);
    bad_move.is_none() && route.replay(puzzle).is_ok()
}
