//! The template as a level. Annealing passes over large graphs, so by itself it can end with a puzzle
//! that is easier than the one that it was given.

use super::level::{Level, TIME_TO_KEEP_A_START};
use super::request::{HARDEST_WORK, Request, state_cost};
use super::score::{Scored, Scorer, Scoring};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::resources::Resources;
use crate::rng::Rng;

/// The hardest start that the template can reach or, if its graph is too large to list, its own.
/// `None` if it is unsolvable. It takes at most half of the time.
pub fn level(
    request: &Request,
    resources: &Resources,
    budget: &Budget,
) -> Result<Option<Level>, Limit> {
    let budget = &budget.with_time(budget.time_left().map(|left| left / 2));
    let scorer =
        Scorer { metric: request.metric, most_and_wanted: (u32::MAX, u32::MAX), resources, budget };
    let mut rng = Rng::with_stream(request.seed, u64::MAX);
    let mut score = |scoring, max_states| {
        scorer.score(request.template.without_unused_labels(), scoring, max_states, &mut rng)
    };
    let work = HARDEST_WORK.saturating_mul(request.effort.into());
    let most_states = usize::try_from(work).unwrap_or(usize::MAX) / state_cost(request.template);
    // The template's own optimum is far cheaper than its graph, so a limit seldom takes both.
    let (Some(own), _) = score(Scoring::Forward, most_states)? else { return Ok(None) };
    let farthest = score(Scoring::Farthest, request.max_graph_states()).ok().and_then(|it| it.0);
    let Scored { puzzle, moves, .. } = farthest.unwrap_or(own);
    if moves == 0 {
        return Ok(None);
    }
    let extra_time = budget.check().is_err().then(|| budget.renewed(TIME_TO_KEEP_A_START));
    Level::from_start(puzzle, moves, request, resources, extra_time.as_ref().unwrap_or(budget))
}
