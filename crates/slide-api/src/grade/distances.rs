//! The searches behind a grade: a puzzle's optimum, and the moves left after a wrong answer.

use std::collections::HashMap;
use std::time::Duration;

use slide_check::Count;
use slide_model::{Game, Metric, Position, Puzzle, PuzzleKey, Route};
use slide_solver::{Findings, Question};

use crate::enums::Limit;
use crate::solver::Solver;
use crate::solver::distance_tables::Lookup;

/// Distances are forgotten once they are for this many blocks in all.
const MAX_CACHED_BLOCKS: usize = 1_000_000;
/// A class gives as many end positions as wrong answers, so each gets only a part of the time limit.
const ENDINGS_PER_TIME_LIMIT: u32 = 20;
/// If the optimum is out of reach, only an answer that ends near the target can be measured, and
/// that takes no longer than this.
const NEAR_TARGET_TIME: Duration = Duration::from_millis(200);

/// How far a position is from the target.
#[derive(Clone, Copy, Debug)]
pub struct Distance {
    /// `None` if the target cannot be reached.
    count: Option<Count>,
    is_solvable: bool,
    pub limit: Option<Limit>,
}

impl Distance {
    pub const ZERO: Self = Self { count: Some(Count::Optimal(0)), is_solvable: true, limit: None };

    fn of(findings: &Findings, question: Question, metric: Metric) -> Self {
        Self {
            count: Count::of(findings, metric),
            is_solvable: findings.is_solvable(),
            limit: findings.limit(question).map(Limit::from),
        }
    }

    pub fn is_solvable(self) -> bool {
        self.is_solvable
    }

    pub fn is_unsolvable(self) -> bool {
        self.count.is_none()
    }

    pub fn exactly(self) -> Option<u32> {
        self.count?.exactly()
    }

    /// Whether a solution of this length is a shortest one, if that is known.
    pub fn is_optimum(self, length: u32) -> Option<bool> {
        self.count?.is_optimum(length)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Effort {
    Full,
    Brief,
}

/// Searches each position only once.
#[derive(Debug)]
pub struct Distances {
    solver: Solver,
    known: HashMap<(PuzzleKey, Metric, Effort), Distance>,
}

impl Distances {
    pub fn new(solver: &Solver) -> Self {
        Self { solver: solver.clone(), known: HashMap::new() }
    }

    pub fn of_start(&mut self, name: &str, puzzle: &Puzzle, metric: Metric) -> Distance {
        self.cached(puzzle, metric, Effort::Full, |solver| {
            let question = solver.with_required_proof(Question::count_or_estimate(puzzle, metric));
            Distance::of(&solver.answer(name, Some(puzzle), &[question]), question, metric)
        })
    }

    /// The position must be one that the start can reach.
    pub fn of_ending(
        &mut self,
        name: &str,
        puzzle: &Puzzle,
        metric: Metric,
        end: &Position,
    ) -> Distance {
        let whole = self.of_start(name, puzzle, metric);
        if whole.is_unsolvable() || end == puzzle.start() {
            return whole;
        }
        let share = self.solver.limits.time.map(|limit| limit / ENDINGS_PER_TIME_LIMIT);
        let is_in_reach = whole.exactly().is_some();
        let cap = (!is_in_reach).then_some(NEAR_TARGET_TIME);
        let time = share.into_iter().chain(cap).min();
        let (rest, question) = (puzzle.starting_from(end.clone()), Question::Moves(metric));
        let mut distance = self.cached(&rest, metric, Effort::Brief, |solver| {
            let mut findings = Findings::default();
            solver.try_briefly(&rest, question, &mut findings, time);
            Distance::of(&findings, question, metric)
        });
        // That such a search runs out is expected, and the start's own limit is the one to report.
        distance.limit = distance.limit.filter(|&it| is_in_reach || it == Limit::Cancelled);
        distance
    }

    /// The fewest moves left after each move of a route from the start, and what ran out if anything did.
    pub fn along(
        &mut self,
        name: &str,
        puzzle: &Puzzle,
        metric: Metric,
        route: &Route,
    ) -> (Vec<Option<u32>>, Option<Limit>) {
        let (mut game, mut lookup, mut limit) = (Game::new(puzzle), Lookup::default(), None);
        let each = route.moves(metric).map(|steps| {
            game.play_all(steps).expect("the moves were played as they were read");
            if lookup.distance(game.position()).is_none() {
                lookup = self.solver.distance_table(name, puzzle, metric).unwrap_or_default();
            }
            lookup.distance(game.position()).unwrap_or_else(|| {
                let searched = self.of_ending(name, puzzle, metric, game.position());
                limit = limit.or(searched.limit);
                searched.exactly()
            })
        });
        (each.take(route.length(metric) as usize).collect(), limit)
    }

    fn cached(
        &mut self,
        puzzle: &Puzzle,
        metric: Metric,
        effort: Effort,
        measure: impl FnOnce(&Solver) -> Distance,
    ) -> Distance {
        let key = (puzzle.key(), metric, effort);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        if self.known.len() * puzzle.blocks().len() > MAX_CACHED_BLOCKS {
            self.known.clear();
        }
        let distance = measure(&self.solver);
        if distance.limit != Some(Limit::Cancelled) {
            self.known.insert(key, distance);
        }
        distance
    }
}
