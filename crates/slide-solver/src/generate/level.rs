//! Turns a start into a level: one with no idle block, which can be compared with other levels.

use std::time::Duration;

use slide_model::{CanonicalForm, Puzzle};

use super::request::{Request, Selection};
use crate::budget::Budget;
use crate::graph::{StateGraph, Structure, StructureLimits, graph_metric};
use crate::idle::IdleTest;
use crate::limit::Limit;
use crate::resources::Resources;

/// A start is given up if the test of one of its blocks takes more than this.
const MAX_IDLE_TEST_WORK: u64 = 20_000_000;
/// When a limit stops a search, its best start may take this long to become a level.
pub(super) const TIME_TO_KEEP_A_START: Duration = Duration::from_secs(1);

#[derive(Clone, Debug)]
pub struct Level {
    /// With the template's blocks, it is the template from another start. Otherwise the blocks
    /// that the target does not name share the names of those that they are copies of.
    pub puzzle: Puzzle,
    /// The proved optimum.
    pub moves: u32,
    /// By the request's measure.
    pub difficulty: u32,
    pub(super) identity: CanonicalForm,
}

impl Level {
    /// `None` if the start cannot be used, or is too large to test.
    pub(super) fn from_start(
        start: Puzzle,
        moves: u32,
        request: &Request,
        resources: &Resources,
        budget: &Budget,
    ) -> Result<Option<Self>, Limit> {
        let Request { template, metric, .. } = *request;
        let puzzle = if request.only_rearranges() {
            template.starting_from(template.position_in(&start).expect("the blocks are the same"))
        } else if request.has_same_blocks {
            start
        } else {
            let test = IdleTest {
                metric,
                optimum: moves,
                max_work: MAX_IDLE_TEST_WORK,
                resources,
                budget,
            };
            match test.without_idle_blocks(
                start,
                request.variety.blocks.as_ref().map_or(0, |it| *it.start()),
            ) {
                Err(Limit::Work) => return Ok(None),
                other => other?,
            }
        };
        if !request.variety.admits(&puzzle) || !(request.is_usable)(&puzzle) {
            return Ok(None);
        }
        if request.variety.has_unique_solution
            && !has_unique_solution(&puzzle, request, resources, budget)?
        {
            return Ok(None);
        }
        let (identity, difficulty) =
            (identity(&puzzle, request, resources, budget)?, request.measure.of(&puzzle, moves));
        Ok(Some(Self { puzzle, moves, difficulty, identity }))
    }
}

/// It is false if that would take too long to tell.
fn has_unique_solution(
    puzzle: &Puzzle,
    request: &Request,
    resources: &Resources,
    budget: &Budget,
) -> Result<bool, Limit> {
    let limits = StructureLimits {
        max_states: request.max_graph_states(),
        ..StructureLimits::cheap(puzzle)
    };
    match Structure::of(puzzle, graph_metric(puzzle, request.metric), limits, resources, budget) {
        Err(Limit::Work) => Ok(false),
        structure => Ok(structure?.and_then(|it| it.distinct_solutions) == Some(1_u8.into())),
    }
}

/// On a full board whose rows are pushed around, every start can be reached from the others.
pub(super) fn is_one_level_per_component(puzzle: &Puzzle) -> bool {
    puzzle.is_reversible() && !puzzle.has_pushers()
}

/// It is the same for puzzles that mirroring, renaming or reversible moves turn into each other.
pub(super) fn identity(
    puzzle: &Puzzle,
    request: &Request,
    resources: &Resources,
    budget: &Budget,
) -> Result<CanonicalForm, Limit> {
    let (puzzle, metric) = (puzzle.without_unused_labels(), request.metric);
    let own_form = CanonicalForm::of(&puzzle, metric);
    // A single puzzle has no other to repeat, and must not be lost to a limit for the sake of this search.
    let is_alone =
        request.excluded.is_empty() && matches!(request.selection, Selection::Hardest(1));
    if is_alone || !is_one_level_per_component(&puzzle) {
        return Ok(own_form);
    }
    let graph = match StateGraph::of_start(
        &puzzle,
        metric,
        request.max_graph_states(),
        resources,
        budget,
    ) {
        // Two components that are this large, and have the same blocks, are taken to be one.
        Err(Limit::Work) => return Ok(CanonicalForm::ignoring_start(&puzzle, metric)),
        other => other?,
    };
    // The states at one distance from the target are the same from every start, so the fewest will do.
    graph.search_back_from(&graph.solved()?, |bfs| {
        let layer = bfs.layers().into_iter().min_by_key(|layer| layer.len()).unwrap_or_default();
        let form =
            |&vertex| CanonicalForm::of(&puzzle.starting_from(graph.position(vertex)), metric);
        Ok(layer.iter().map(form).min().unwrap_or(own_form))
    })
}
