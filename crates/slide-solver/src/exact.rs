//! Chooses the exact search for a block puzzle: that of its family or frontier search if one applies, and
//! otherwise the general engine. A puzzle of very many blocks is first tried with only a few of them.

use slide_model::{Metric, Puzzle};

use crate::answer::{Answer, UnsolvableReason, Wanted};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::next_layer::{BeforeLayer, NextLayer};
use crate::proofs::{OneBlockMoves, OnlyObstruction, Reversible};
use crate::resources::Resources;
use crate::space::key::with_key_words;
use crate::space::layout::Layout;
use crate::space::prepare::prepare_and_search;
use crate::space::state_space::StateSpace;
use crate::{bfs, families, fewer_blocks, general};

/// The work of each search among a few of the blocks.
const MAX_WORK_ON_A_PART: u64 = 8_000_000;

pub fn solve(
    puzzle: &Puzzle,
    metric: Metric,
    wanted: Wanted,
    resources: &Resources,
    budget: &Budget,
    before_layer: BeforeLayer,
) -> Answer {
    let search_part = |part: &Puzzle| {
        let mut within_work = |next: NextLayer| next.within(MAX_WORK_ON_A_PART);
        // A few blocks have so much room that only a search with a heuristic gets anywhere.
        answer_of(prepare_and_search(part, metric, &resources.memory, budget, |space, goals| {
            with_key_words!(space.layout.packing.words(), N => {
                general::search::<N>(space, goals, Wanted::Route, resources, budget, &mut within_work)
            })
        }))
    };
    let has_many_blocks = puzzle.blocks().len() >= resources.thresholds.many_blocks;
    match OnlyObstruction::new(puzzle)
        .filter(|_| has_many_blocks)
        .and_then(|it| fewer_blocks::solve(it, metric, &search_part))
    {
        Some(Answer::Optimal { length, .. }) if wanted == Wanted::Count => {
            Answer::Optimal { length, route: None }
        }
        Some(answer) => answer,
        None => by_engine(puzzle, metric, wanted, resources, budget, before_layer),
    }
}

fn by_engine(
    puzzle: &Puzzle,
    metric: Metric,
    wanted: Wanted,
    resources: &Resources,
    budget: &Budget,
    before_layer: BeforeLayer,
) -> Answer {
    if let Some(answer) = families::solve(puzzle, metric, wanted, resources, budget, before_layer) {
        return answer;
    }
    answer_of(prepare_and_search(puzzle, metric, &resources.memory, budget, |space, goals| {
        with_key_words!(space.layout.packing.words(), N => match for_frontier_search(space) {
            Some(space) => bfs::search::<N>(space, goals, wanted, resources, budget, before_layer),
            None => general::search::<N>(space, goals, wanted, resources, budget, before_layer),
        })
    }))
}

fn answer_of(outcome: Result<Result<Answer, UnsolvableReason>, Limit>) -> Answer {
    outcome
        .unwrap_or_else(|limit| Ok(Answer::Undecided { at_least: 0, limit }))
        .unwrap_or_else(Answer::Unsolvable)
}

fn for_frontier_search(space: StateSpace) -> Option<Reversible<StateSpace>> {
    Reversible::new(*OneBlockMoves::new(space)?)
}

/// How many states can be reached from the start.
pub fn count_states(puzzle: &Puzzle, resources: &Resources, budget: &Budget) -> Result<u64, Limit> {
    let layout = Layout::reachable(puzzle, &resources.memory, budget)?;
    // Every metric reaches the same states, and this one has the fewest moves from each.
    let space = StateSpace { layout: &layout, metric: Metric::Unit, symmetries: &[] };
    with_key_words!(layout.packing.words(), N => match for_frontier_search(space) {
        Some(space) => bfs::count_states::<N>(space, resources, budget),
        None => general::count_states::<N>(space, resources, budget),
    })
}
