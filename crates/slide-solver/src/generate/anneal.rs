//! One attempt: simulated annealing from a random arrangement towards a hard one.
//!
//! A change is accepted as in the Metropolis algorithm, with a weight that rises with the score and
//! falls with the number of states. Large graphs are slow to score and seldom hard, so the search
//! of one is given up as soon as it could no longer be accepted.

use std::ops::RangeInclusive;

use slide_model::{Placement, Puzzle};

use super::mutate::Mutator;
use super::request::{Measure, Request, state_cost};
use super::score::{Scored, Scorer, Scoring};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::resources::Resources;
use crate::rng::Rng;

/// How many random arrangements each way of scoring tries, in search of one that is solvable.
const START_TRIES: usize = 100;
/// A graph with more states than this is never scored.
const MAX_STATES: usize = 400_000;
/// A graph with fewer states than this is never refused for its size.
const FEW_STATES: usize = 1000;
/// The inverse of the temperature. A change is accepted with the ratio of the merits to this power.
const MERIT_EXPONENT: usize = 18;
/// A change is accepted with the inverse ratio of the sizes to this power. The hardest puzzles have
/// long, thin graphs, and a larger power keeps the search from reaching even those.
const SIZE_EXPONENT: usize = 3;
/// One change in this many is made to the hardest start, and the rest to positions that it can reach.
const CHANGES_PER_HARDEST_START: usize = 4;

const EXTRA_MOVES_BASE: u32 = 5;

/// What an attempt looks for.
#[derive(Clone)]
pub struct Objective {
    /// A start whose difficulty is outside this range is of no use.
    pub moves: RangeInclusive<u32>,
    /// The attempt ends once it has a start that is this difficult.
    pub enough: u32,
    /// It also ends after this many changes in a row that set no record.
    pub patience: usize,
    pub max_work: u64,
}

pub struct Attempt<'a> {
    mutator: &'a Mutator<'a>,
    objective: Objective,
    measure: Measure,
    scorer: Scorer<'a>,
    scoring: Scoring,
    rng: Rng,
    /// The hardest start within the range.
    pub best: Option<Scored>,
    pub most_moves_seen: u32,
    pub has_met_large_graphs: bool,
    /// A unit is about the cost of one state.
    pub work: u64,
}

impl<'a> Attempt<'a> {
    pub fn new(
        request: &Request,
        mutator: &'a Mutator<'a>,
        objective: Objective,
        rng: Rng,
        resources: &'a Resources,
        budget: &'a Budget,
    ) -> Self {
        let most_and_wanted = (*objective.moves.end(), objective.enough);
        // Once blocks have left, the rest have so much room that their states are too many to list. So
        // are those in which a push has lost the game.
        let clears_the_board = request.template.goals().any(|goal| goal.is_all_out);
        Self {
            mutator,
            objective,
            measure: request.measure,
            scorer: Scorer { metric: request.metric, most_and_wanted, resources, budget },
            scoring: if clears_the_board
                || request.template.has_pushers() && !request.template.is_reversible()
            {
                Scoring::Forward
            } else {
                Scoring::Farthest
            },
            rng,
            best: None,
            most_moves_seen: 0,
            has_met_large_graphs: false,
            work: 0,
        }
    }

    /// `is_wanted` says whether the result will still be used.
    pub fn run(&mut self, is_wanted: impl Fn() -> bool) -> Result<(), Limit> {
        let Some((mut current, mut states)) = self.find_start()? else { return Ok(()) };
        let (mut record, mut since_record) = (self.merit(&current), 0);
        while !self.is_finished() && since_record < self.objective.patience && is_wanted() {
            since_record += 1;
            let is_from_start = self.rng.below(CHANGES_PER_HARDEST_START) == 0;
            let sample = self.rng.pick(&current.samples).filter(|_| !is_from_start);
            let position = sample.unwrap_or(current.puzzle.start());
            let changed = self.mutator.mutated(&current.puzzle, position, &mut self.rng);
            let Some((scored, its_states)) = self.score(changed, states)? else { continue };
            let (old, new) = (self.merit(&current), self.merit(&scored));
            // Repeated draws give the power exactly, with no rounding that could differ between machines.
            if new >= old || (0..MERIT_EXPONENT).all(|_| self.rng.below(old) < new) {
                (current, states) = (scored, its_states);
            }
            if new > record {
                (record, since_record) = (new, 0);
            }
        }
        Ok(())
    }

    fn find_start(&mut self) -> Result<Option<(Scored, usize)>, Limit> {
        for tries in 1..=2 * START_TRIES {
            if tries > START_TRIES && self.has_met_large_graphs {
                self.scoring = Scoring::Forward;
            }
            let template = self.mutator.template();
            let puzzle = match self
                .mutator
                .random(tries % 2 == 1 && template.is_reversible(), &mut self.rng)
            {
                None if tries % 8 == 0 => self.mutator.mutated_template(&mut self.rng),
                random => random,
            };
            let start = self.score(puzzle, 0)?;
            if start.is_some() || self.work >= self.objective.max_work {
                return Ok(start);
            }
        }
        Ok(None)
    }

    /// `None` if the arrangement is unsolvable, or too large beside the current one.
    fn score(
        &mut self,
        puzzle: Option<Puzzle>,
        current_states: usize,
    ) -> Result<Option<(Scored, usize)>, Limit> {
        const DRAWS: usize = 1024;
        self.scorer.budget.check()?;
        let template = self.mutator.template();
        // Arranging the blocks and preparing their moves costs about this much.
        self.work += (template.board().size().area() * template.blocks().len() / 2 + 50) as u64;
        let Some(puzzle) = puzzle else { return Ok(None) };
        let cost = state_cost(&puzzle);
        // Until there is a start, a graph of any size must have its chance.
        let draws = if current_states == 0 { 1 } else { SIZE_EXPONENT };
        let draw = (0..draws).fold(0, |most, _| most.max(self.rng.below(DRAWS)));
        let max_states = (current_states + FEW_STATES) * DRAWS / (1 + draw);
        let max_states = max_states.min(MAX_STATES / cost);
        let (scored, states) =
            match self.scorer.score(puzzle, self.scoring, max_states, &mut self.rng) {
                Err(Limit::Work) => {
                    self.has_met_large_graphs = true;
                    (None, max_states)
                }
                other => other?,
            };
        self.work += (states * cost) as u64;
        Ok(scored.inspect(|scored| self.consider(scored)).map(|scored| (scored, states)))
    }

    fn consider(&mut self, scored: &Scored) {
        self.most_moves_seen = self.most_moves_seen.max(self.difficulty(scored));
        let is_better = |best: &Scored| self.merit(scored) > self.merit(best);
        if self.objective.moves.contains(&self.difficulty(scored))
            && scored.moves > 0
            && self.best.as_ref().is_none_or(is_better)
        {
            self.best = Some(scored.clone());
        }
    }

    fn difficulty(&self, scored: &Scored) -> u32 {
        self.measure.of(&scored.puzzle, scored.moves)
    }

    /// What the annealing maximizes. It rises with the difficulty until that is enough, and falls beyond
    /// the range. Among starts with enough moves, it favours those in which few moves only take a
    /// block off the board.
    fn merit(&self, scored: &Scored) -> usize {
        let (Objective { enough, moves, .. }, difficulty) =
            (&self.objective, self.difficulty(scored));
        // Extra moves may be none at all, and an excess must still have something to take away from.
        let base = if self.measure == Measure::ExtraMoves { EXTRA_MOVES_BASE } else { 0 };
        let merit = match difficulty.checked_sub(*moves.end()) {
            Some(excess @ 1..) => (base + enough).saturating_sub(excess),
            _ if difficulty < *enough => base + difficulty,
            _ => {
                base + enough
                    + scored.moves.saturating_sub(leaving_blocks(&scored.puzzle)).min(*enough)
            }
        };
        merit as usize + 1
    }

    fn is_finished(&self) -> bool {
        let is_good = |best: &Scored| {
            self.difficulty(best) >= self.objective.enough
                && (self.measure == Measure::ExtraMoves
                    || 2 * best.moves >= 3 * leaving_blocks(&best.puzzle))
        };
        self.work >= self.objective.max_work || self.best.as_ref().is_some_and(is_good)
    }
}

fn leaving_blocks(puzzle: &Puzzle) -> u32 {
    let requirements = puzzle.goals().take(1).flat_map(|goal| &goal.requirements);
    requirements.filter(|it| it.placement == Placement::Out).count() as u32
}
