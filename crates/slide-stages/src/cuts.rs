//! Chooses where stages end, as a typesetter breaks lines: dynamic programming weighs how memorable each
//! cut is against how uneven it makes the stages.

use std::ops::Range;

use slide_model::{BlockId, Shift};

use crate::story::{Role, Story};

/// The actions in a stage. Both grow for a route that would otherwise have more than so many stages.
const IDEAL_LENGTHS: [usize; 2] = [5, 11];
const MAX_LENGTH: usize = 20;
const MAX_STAGES: usize = 400;
/// A solution has about this many stages, if the ideal lengths allow.
const USUAL_STAGES: usize = 8;

/// These are on the scale of [`memorability`]. The second is for a stage of twice the ideal length.
const COST_OF_A_CUT: f64 = 2.5;
const COST_OF_UNEVENNESS: f64 = 5.0;
const COST_OF_A_LONE_ACTION: f64 = 4.0;

/// The actions of each stage. There are at least two.
pub fn divide(story: &Story) -> Vec<Range<usize>> {
    let count = story.actions.len();
    let ideal =
        (count / USUAL_STAGES).clamp(IDEAL_LENGTHS[0], IDEAL_LENGTHS[1]).max(count / MAX_STAGES);
    let ideal = ideal.min(count.div_ceil(3));
    let longest = (MAX_LENGTH * ideal / IDEAL_LENGTHS[1]).max(MAX_LENGTH).min(count - 1);
    // Only so many starts are tried for each end, so that the time stays in proportion to the route.
    let stride = (longest / MAX_LENGTH).max(1);
    let largest = (0..story.roles.len()).map(|block| story.area(block)).max().unwrap_or(1);
    let worths = Vec::from_iter((0..count).map(|action| memorability(story, action, largest)));
    let best_among = |first: usize| {
        let end = count.min(first + stride);
        1 + (first..end).max_by(|&a, &b| worths[a].total_cmp(&worths[b])).unwrap_or(first)
    };
    let mut cuts =
        Vec::from_iter([0].into_iter().chain((0..count).step_by(stride).map(best_among)));
    *cuts.last_mut().expect("there is a first") = count;

    // For each cut, the best worth of the stages before it, and the cut at which the last of them begins.
    let mut best = vec![(0.0, 0)];
    for (index, &end) in cuts.iter().enumerate().skip(1) {
        let starts = (0..index).rev().take_while(|&start| end - cuts[start] <= longest);
        let worth_from = |start: usize| {
            let length = (end - cuts[start]) as f64;
            let unevenness = (length / ideal as f64 - 1.0).powi(2);
            (
                best[start].0
                    - COST_OF_UNEVENNESS * unevenness
                    - COST_OF_A_LONE_ACTION / length.powi(2),
                start,
            )
        };
        let (worth, start) = starts
            .map(worth_from)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .expect("cuts are close together");
        best.push((worth + worths[end - 1] - COST_OF_A_CUT, start));
    }
    let ends =
        std::iter::successors(Some(cuts.len() - 1), |&end| Some(best[end].1).filter(|&it| it > 0));
    let mut parts = Vec::from_iter(ends.map(|end| cuts[best[end].1]..cuts[end]));
    parts.reverse();
    parts
}

/// How well a person would remember the position after this action.
fn memorability(story: &Story, action: usize, largest_area: usize) -> f64 {
    let next = story.actions.get(action + 1).map_or(&[][..], |next| &next.shifts);
    let goes_on = |block: BlockId| next.len() < 64 && next.iter().any(|shift| shift.block == block);
    let of_shift = |shift: &Shift| {
        let block = shift.block;
        let event = match story.roles[block] {
            _ if shift.leaves() && story.is_key(block) => 7.0,
            // Of blocks that leave one after another, the last ends the stage.
            _ if shift.leaves() && next.iter().any(|it| it.leaves()) => 2.0,
            _ if shift.leaves() || story.is_homecoming(block, action) => 5.0,
            Role::Pusher => return 0.0,
            _ if goes_on(block) => 0.0,
            Role::Lead => 4.0,
            Role::Homing | Role::Other => 0.5,
        };
        let rarity = (story.appearances[block].0 as f64).sqrt().recip();
        event + rarity + 2.0 * (story.area(block) - 1) as f64 / largest_area as f64
    };
    story.actions[action].shifts.iter().map(of_shift).fold(0.0, f64::max)
}
