//! The general engine: breadth-first search over packed states, for any blocks and rules.
//!
//! A *place* is somewhere a block of some class can stand. A state is a sorted list of places, so
//! it is canonical by construction, and it packs into a [`key::Key`]. Moves can be undone, so two
//! layers are enough to tell whether a state is new, and older ones are forgotten.

mod frontier;
pub mod parallel;
mod recovery;
pub mod route;
mod shortest;
pub mod table;

use slide_model::{Metric, Puzzle};

use self::parallel::Crew;
use crate::answer::Wanted;
use crate::space::goals::{self, PlacedGoal};
use crate::space::key::with_key_words;
use crate::space::layout::Layout;
use crate::space::rules::Rules;
use crate::space::symmetry;
use crate::{Answer, Budget, Limit, Resources};

pub fn solve(
    puzzle: &Puzzle,
    metric: Metric,
    wanted: Wanted,
    resources: &Resources,
    budget: &Budget,
) -> Answer {
    with_goals(puzzle, metric, resources, budget, |rules, goals| {
        with_key_words!(rules.layout.packing.words(), N => {
            shortest::shortest::<N>(rules, goals, wanted, resources, budget)
        })
    })
    .unwrap_or_else(|limit| Answer::Undecided { at_least: 0, limit })
}

/// Prepares the puzzle and runs the search on it, unless its target is ruled out at sight.
pub fn with_goals(
    puzzle: &Puzzle,
    metric: Metric,
    resources: &Resources,
    budget: &Budget,
    search: impl FnOnce(Rules, &[PlacedGoal]) -> Result<Answer, Limit>,
) -> Result<Answer, Limit> {
    let layout = Layout::reachable(puzzle, &resources.memory, budget)?;
    let goals = match goals::compile(&layout, &resources.memory, budget)? {
        Ok(goals) => goals,
        Err(reason) => return Ok(Answer::Unsolvable(reason)),
    };
    let mirrors = symmetry::find(&layout, &goals.each, metric);
    search(Rules { layout: &layout, metric, mirrors: &mirrors }, &goals.each)
}

/// How many states can be reached from the start.
pub fn count_states(puzzle: &Puzzle, resources: &Resources, budget: &Budget) -> Result<u64, Limit> {
    let layout = Layout::reachable(puzzle, &resources.memory, budget)?;
    // Any metric reaches them all, and this one has the fewest moves from each.
    let rules = Rules { layout: &layout, metric: Metric::Unit, mirrors: &[] };
    with_key_words!(layout.packing.words(), N => {
        let mut crew = Crew::<N>::new(rules, resources, budget)?;
        let mut wave = crew.start(&[layout.packing.pack(&layout.start)])?;
        while !wave.has_died_out() {
            crew.advance(&mut wave)?;
            budget.progress.report(wave.depth, wave.states);
        }
        Ok(wave.states)
    })
}
