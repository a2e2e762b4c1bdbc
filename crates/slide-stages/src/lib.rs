//! Divides a solution into stages, and names each for what it achieves. Internal to `slidec`: nothing
//! here is a stable interface.
//!
//! It goes by the route's transitions, and so takes no search. It reads the rules only to tell keys, pushers
//! and boxes from other blocks.

mod aim;
mod cuts;
mod lessons;
mod method_names;
mod story;
mod wording;

use std::ops::Range;

use slide_model::{Metric, NamedStage, Puzzle, Route};

use self::story::Story;

/// A solution of no more moves than this is not divided.
pub const MAX_UNDIVIDED_MOVES: u32 = 12;

/// The stages of the route's method or else, if it is long, those that its moves suggest. The route must
/// solve the puzzle.
pub fn stages(puzzle: &Puzzle, route: &Route, metric: Metric) -> Vec<NamedStage> {
    if !route.stages.is_empty() || route.length(metric) <= MAX_UNDIVIDED_MOVES {
        return of_method(puzzle, route, metric);
    }
    let story = Story::of(puzzle, route, metric);
    // Long walks between a few pushes also make a listing long.
    let fewest_actions = if route.length(metric) > 2 * MAX_UNDIVIDED_MOVES {
        4
    } else {
        MAX_UNDIVIDED_MOVES as usize + 1
    };
    if story.actions.len() < fewest_actions {
        return Vec::new();
    }
    let parts = cuts::divide(&story);
    let aims = aim::of_parts(&story, &parts);
    let stage = |(part, aim): (&Range<usize>, &aim::Aim)| NamedStage {
        blocks: aim.blocks(),
        ..named(wording::name(puzzle, aim), story.steps_of(part))
    };
    with_moves(parts.iter().zip(&aims).map(stage), route, metric)
}

/// There are none unless the route is by `layers` or `fringe`.
pub fn of_method(puzzle: &Puzzle, route: &Route, metric: Metric) -> Vec<NamedStage> {
    let stages = route.stages.iter().zip(lessons::lessons(puzzle, route)).map(|(stage, lesson)| {
        NamedStage {
            lesson: Some(lesson),
            blocks: stage.tiles.clone(),
            locks: stage.locks().to_vec(),
            ..named(method_names::stage_name(puzzle, stage), stage.steps.clone())
        }
    });
    with_moves(stages, route, metric)
}

/// An author's stages, from the name and the first step of each. One in which no move begins joins the stage
/// before it, and so does its name.
pub fn of_author(starts: &[(String, usize)], route: &Route, metric: Metric) -> Vec<NamedStage> {
    let opening =
        starts.first().filter(|(_, step)| *step > 0).map(|it| named("begin".into(), 0..it.1));
    let ends = starts.iter().skip(1).map(|&(_, step)| step).chain([route.steps.len()]);
    let stages =
        starts.iter().zip(ends).map(|((name, start), end)| named(name.clone(), *start..end));
    let mut stages = with_moves(opening.into_iter().chain(stages), route, metric);
    stages.dedup_by(|later, earlier| {
        let do_join = later.moves.is_empty() || earlier.moves.is_empty();
        if do_join {
            earlier.name += &format!("; {}", later.name);
            (earlier.steps.end, earlier.moves.end) = (later.steps.end, later.moves.end);
        }
        do_join
    });
    stages
}

/// Whether this crate could have given a stage this name. The test is strict, so that an author's own
/// words are not taken for ours.
pub fn is_generated_name(name: &str) -> bool {
    method_names::is_stage(name) || wording::is_name(name)
}

fn named(name: String, steps: Range<usize>) -> NamedStage {
    NamedStage { name, steps, moves: 0..0, blocks: Vec::new(), locks: Vec::new(), lesson: None }
}

fn with_moves(
    stages: impl Iterator<Item = NamedStage>,
    route: &Route,
    metric: Metric,
) -> Vec<NamedStage> {
    let counted = stages.scan(0, |done, stage| {
        let first = *done;
        *done += stage.steps.clone().filter(|&step| route.ends_move(step, metric)).count();
        Some(NamedStage { moves: first..*done, ..stage })
    });
    counted.collect()
}
