//! Steps through the schedule round by round, and keeps the best route.

use slide_model::{Metric, Puzzle, Route};

use super::expander::Expander;
use super::portfolio::{Round, Task};
use super::problem::{Path, Problem};
use super::schedule;
use crate::answer::{Answer, Bounds, UnsolvableReason, Wanted};
use crate::budget::Budget;
use crate::families::torus::Torus;
use crate::limit::Limit;
use crate::next_layer::NextLayer;
use crate::proofs::{OneBlockMoves, OneSlotChanges};
use crate::resources::Resources;
use crate::space::key::with_key_words;
use crate::space::prepare::prepare_and_search;
use crate::{exact, families, general};

/// The exact search gives way after this much work, which is half a million states of twelve blocks.
const MAX_EXACT_WORK: u64 = 6_000_000;

/// It can be left between rounds, or stopped by a limit, and taken up again.
pub struct RouteSearch<'a> {
    puzzle: &'a Puzzle,
    metric: Metric,
    phase: Phase,
    /// The units of effort that are complete.
    units: u32,
    /// The rounds of the portfolio that are complete.
    rounds: u32,
    at_least: u32,
    best: Option<Route>,
    /// The moves of the portfolio's best route. Another search may have found a shorter one.
    best_path: Option<Path>,
    unsolvable: Option<UnsolvableReason>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Exact,
    /// A round of weighted A*, which is far better than the portfolio at clearing a board in few moves.
    Clear,
    /// The number is how many of the portfolio's rounds in this unit have found no route.
    FindAny(u32),
    /// Another round of weighted A*, once the portfolio has cleared the board.
    ClearSooner,
    FindShorter,
    Shorten,
    /// A round of weighted A*, for a puzzle that the portfolio cannot search.
    Weighted,
    /// The tiles of a full board that wraps are placed one by one.
    Sorting,
    /// The optimum is known, or that there is no solution, or no search is left to try.
    Settled,
}

impl<'a> RouteSearch<'a> {
    /// The puzzle must have a target.
    pub fn new(puzzle: &'a Puzzle, metric: Metric) -> Self {
        let (units, rounds, at_least, best, best_path, unsolvable) = Default::default();
        Self {
            puzzle,
            metric,
            phase: Phase::Exact,
            units,
            rounds,
            at_least,
            best,
            best_path,
            unsolvable,
        }
    }

    /// For a caller that runs the exact search itself, and has found that the start is no goal.
    pub fn without_exact_search(self) -> Self {
        Self { phase: self.after_exact_search(), ..self }
    }

    fn after_exact_search(&self) -> Phase {
        match (OneSlotChanges::new(self.puzzle), OneBlockMoves::new(self.puzzle)) {
            (Some(_), _) if self.is_board_to_clear() => Phase::Clear,
            (Some(_), _) => Phase::FindAny(0),
            (None, Some(_)) => Phase::Weighted,
            (None, None) if families::has_route_search(self.puzzle) => Phase::Weighted,
            (None, None) if Torus::of(self.puzzle).is_some() => Phase::Sorting,
            (None, None) => Phase::Settled,
        }
    }

    pub fn route(&self) -> Option<&Route> {
        self.best.as_ref()
    }

    /// Whether this many units of effort are complete, or more would change nothing.
    pub fn has_spent(&self, effort: u32) -> bool {
        self.units >= effort || self.phase == Phase::Settled
    }

    /// What is known so far. `limit` is what stopped the search, if anything did.
    pub fn answer(&self, limit: Option<Limit>) -> Answer {
        match (&self.unsolvable, &self.best) {
            (Some(reason), _) => Answer::Unsolvable(reason.clone()),
            (None, Some(route)) => {
                let bounds =
                    Bounds { lower: self.at_least, upper: Some(route.length(self.metric)) };
                Answer::Solvable { bounds, route: Some(route.clone()), limit }
            }
            (None, None) => {
                Answer::Undecided { at_least: self.at_least, limit: limit.unwrap_or(Limit::Work) }
            }
        }
    }

    /// After an error, the next call runs the round again if it is still of use.
    pub fn run_round(&mut self, resources: &Resources, budget: &Budget) -> Result<(), Limit> {
        let best_length = self.best_path.as_ref().map_or(0, Vec::len);
        let tasks = match self.phase {
            Phase::Exact => return self.search_exactly(resources, budget),
            Phase::Weighted => return self.run_weighted_round(resources, budget),
            Phase::Clear => {
                self.search_weighted(schedule::CLEAR, resources, budget)?;
                self.phase =
                    if self.unsolvable.is_some() { Phase::Settled } else { Phase::FindAny(0) };
                return Ok(());
            }
            Phase::ClearSooner => {
                self.search_weighted(schedule::clear_sooner(self.units), resources, budget)?;
                // On these boards shortening gains far more than a narrow beam does, and sooner.
                self.phase = if self.units == 0 { Phase::Shorten } else { Phase::FindShorter };
                return Ok(());
            }
            Phase::Sorting => return self.sort_torus(budget),
            Phase::FindAny(_) => schedule::find_any(self.rounds),
            Phase::FindShorter => schedule::find_shorter(self.units, best_length),
            Phase::Shorten => schedule::shorten(self.units),
            Phase::Settled => return Ok(()),
        };
        let outcome = self.run_tasks(tasks, resources, budget);
        if let (Err(_), Phase::FindAny(_), Some(_)) = (outcome, self.phase, &self.best_path) {
            self.phase = self.first_improvement();
        }
        outcome?;
        self.rounds += 1;
        self.phase = match self.phase {
            _ if self.unsolvable.is_some() => Phase::Settled,
            Phase::FindAny(_) if self.best_path.is_some() => self.first_improvement(),
            Phase::FindAny(failures) if failures + 1 < schedule::attempts_in(self.units) => {
                Phase::FindAny(failures + 1)
            }
            Phase::FindShorter => Phase::Shorten,
            _ => {
                self.units += 1;
                if self.best_path.is_some() { self.first_improvement() } else { Phase::FindAny(0) }
            }
        };
        Ok(())
    }

    fn first_improvement(&self) -> Phase {
        if self.is_board_to_clear() { Phase::ClearSooner } else { Phase::FindShorter }
    }

    fn is_board_to_clear(&self) -> bool {
        OneBlockMoves::new(self.puzzle)
            .is_some_and(|it| general::may_leave_at_once(it, self.metric))
    }

    fn search_exactly(&mut self, resources: &Resources, budget: &Budget) -> Result<(), Limit> {
        // With no other search to follow it, this is the only way to a route.
        let max_work =
            if self.after_exact_search() == Phase::Settled { u64::MAX } else { MAX_EXACT_WORK };
        let mut within_work = |next: NextLayer| next.within(max_work);
        let answer = exact::solve(
            self.puzzle,
            self.metric,
            Wanted::Route,
            resources,
            budget,
            &mut within_work,
        );
        self.at_least = answer.bounds().map_or(0, |bounds| bounds.lower);
        self.phase = match answer {
            Answer::Optimal { route, .. } => {
                self.best = route;
                Phase::Settled
            }
            Answer::Unsolvable(reason) => {
                self.unsolvable = Some(reason);
                Phase::Settled
            }
            _ if answer.limit() == Some(Limit::Work) => self.after_exact_search(),
            _ => return answer.limit().map_or(Ok(()), Err),
        };
        Ok(())
    }

    fn sort_torus(&mut self, budget: &Budget) -> Result<(), Limit> {
        if let Some(torus) = Torus::of(self.puzzle) {
            match torus.verdict() {
                Ok(()) => _ = self.keep_if_shorter(torus.quick_route(budget)?, budget),
                Err(reason) => self.unsolvable = Some(reason),
            }
        }
        self.phase = Phase::Settled;
        Ok(())
    }

    fn run_weighted_round(&mut self, resources: &Resources, budget: &Budget) -> Result<(), Limit> {
        self.search_weighted(
            schedule::weighted(self.rounds, self.best.is_some()),
            resources,
            budget,
        )?;
        self.rounds += 1;
        self.units = self.rounds / schedule::WEIGHTS.len() as u32;
        self.phase = if self.unsolvable.is_some() { Phase::Settled } else { Phase::Weighted };
        Ok(())
    }

    fn search_weighted(
        &mut self,
        (weight, max_work): (u32, u64),
        resources: &Resources,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let searched = match families::find_route(self.puzzle, weight, max_work, resources, budget)
        {
            Some(searched) => searched.map(Ok),
            None => prepare_and_search(
                self.puzzle,
                self.metric,
                &resources.memory,
                budget,
                |space, goals| {
                    with_key_words!(space.layout.packing.words(), N => {
                        general::find_route::<N>(space, goals, weight, max_work, resources, budget)
                    })
                },
            ),
        };
        match searched {
            Ok(Ok(Some(route))) => _ = self.keep_if_shorter(route, budget),
            Ok(Ok(None)) => self.unsolvable = Some(UnsolvableReason::Exhausted { states: None }),
            Ok(Err(reason)) => self.unsolvable = Some(reason),
            Err(Limit::Work) => {}
            Err(limit) => return Err(limit),
        }
        Ok(())
    }

    fn keep_if_shorter(&mut self, route: Route, budget: &Budget) -> bool {
        let length = route.length(self.metric);
        let is_shorter = self.best.as_ref().is_none_or(|best| length < best.length(self.metric));
        if is_shorter {
            budget.progress.report_route(length);
            self.best = Some(route);
        }
        is_shorter
    }

    fn run_tasks(
        &mut self,
        tasks: Vec<Task>,
        resources: &Resources,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let (round, memory) = (Round { tasks, seed: self.rounds.into() }, &resources.memory);
        let searched =
            prepare_and_search(self.puzzle, self.metric, memory, budget, |space, goals| {
                let space =
                    OneSlotChanges::new(space).expect("other puzzles never reach the portfolio");
                let (problem, mut found) =
                    (Problem::new(space, goals, memory, budget)?, Vec::new());
                let outcome = round.run(&problem, self.best_path.as_ref(), resources, &mut found);
                for path in found {
                    let is_best = self.keep_if_shorter(problem.route(&path), budget);
                    if is_best || self.best_path.is_none() {
                        self.best_path = Some(path);
                    }
                }
                outcome
            })?;
        self.unsolvable = searched.err();
        Ok(())
    }
}

/// Runs one beam on one thread, and returns how many states it expanded. It is for benchmarks.
pub fn count_beam_states(
    puzzle: &Puzzle,
    metric: Metric,
    work_per_layer: u64,
    resources: &Resources,
) -> Result<u64, Limit> {
    let (memory, budget) = (&resources.memory, &resources.budget());
    let count = prepare_and_search(puzzle, metric, memory, budget, |space, goals| {
        let problem =
            Problem::new(OneSlotChanges::new(space).ok_or(Limit::Work)?, goals, memory, budget)?;
        let mut expander = Expander::new(&problem, u64::MAX, &|| Ok(()))?;
        schedule::benchmark_beam(work_per_layer).search(&mut expander, 0)?;
        Ok(expander.expanded)
    })?;
    Ok(count.unwrap_or(0))
}
