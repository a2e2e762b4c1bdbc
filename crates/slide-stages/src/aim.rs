//! What each stage achieves.

use std::ops::Range;

use slide_model::{BlockId, Cell, Effect, Shift};

use crate::story::{Role, Story};

/// What becomes of one block over a stage.
#[derive(Clone, Copy)]
pub struct Journey {
    pub block: BlockId,
    pub from: Cell,
    pub to: Cell,
    /// The last action of the stage that moves it, and what that does to it.
    last: (usize, Effect),
}

pub enum Aim {
    TakeOut(Vec<Journey>),
    /// The blocks match and vanish.
    Clear(Vec<Journey>),
    BringHome(Vec<Journey>),
    /// The last stage takes this block to where the target wants it.
    Finish(Journey),
    Move {
        journey: Journey,
        is_progress: bool,
        makes_way_for: Option<BlockId>,
    },
    /// Every block ends where it began, as it may in a solution by hand.
    Shuffle,
}

impl Aim {
    fn journeys(&self) -> &[Journey] {
        match self {
            Self::TakeOut(all) | Self::Clear(all) | Self::BringHome(all) => all,
            Self::Finish(journey) | Self::Move { journey, .. } => std::slice::from_ref(journey),
            Self::Shuffle => &[],
        }
    }

    pub fn blocks(&self) -> Vec<BlockId> {
        self.journeys().iter().map(|journey| journey.block).collect()
    }
}

pub fn of_parts(story: &Story, parts: &[Range<usize>]) -> Vec<Aim> {
    let mut aims = Vec::from_iter(parts.iter().map(|part| aim(story, part)));
    for (index, next) in parts.iter().enumerate().skip(1) {
        let wanted = aims[index].blocks();
        if let Aim::Move { journey, is_progress: false, makes_way_for } = &mut aims[index - 1] {
            let cells = |block, corner| story.puzzle.class_of(block).shape.cells_at(corner);
            let is_freed = |cell: Cell| {
                let covers = |corner| cells(journey.block, corner).any(|it| it == cell);
                covers(journey.from) && !covers(journey.to)
            };
            let shifts = story.actions[next.clone()].iter().flat_map(|action| &action.shifts);
            let is_helped = |it: &&Shift| {
                it.block != journey.block
                    && (story.area(it.block) > 1 || wanted.contains(&it.block))
                    && cells(it.block, it.end).any(is_freed)
            };
            *makes_way_for =
                shifts.filter(is_helped).map(|it| it.block).min_by_key(|it| !wanted.contains(it));
        }
    }
    aims
}

fn aim(story: &Story, part: &Range<usize>) -> Aim {
    let journeys = journeys(story, part);
    let those =
        |test: &dyn Fn(&Journey) -> bool| Vec::from_iter(journeys.iter().copied().filter(test));
    let leaving = those(&|it| it.to == Cell::OUT);
    if !leaving.is_empty() {
        let do_match = leaving.iter().all(|it| it.last.1 == Effect::Matches);
        return if do_match { Aim::Clear(leaving) } else { Aim::TakeOut(leaving) };
    }
    let home = those(&|it| story.is_homecoming(it.block, it.last.0));
    if !home.is_empty() {
        return Aim::BringHome(home);
    }
    let gain = |it: &Journey| match story.roles[it.block] {
        Role::Lead | Role::Homing if story.end[it.block].is_on_board() => {
            let [before, after] = [it.from, it.to].map(|at| story.distance_from_end(it.block, at));
            before.saturating_sub(after)
        }
        _ => 0,
    };
    let importance = |it: &Journey| {
        let role = story.roles[it.block];
        (role == Role::Lead, role != Role::Pusher, story.area(it.block) > 1, gain(it), it.last.0)
    };
    match those(&|it| it.from != it.to).into_iter().max_by_key(importance) {
        None => Aim::Shuffle,
        Some(journey)
            if part.end == story.actions.len() && story.roles[journey.block] == Role::Lead =>
        {
            Aim::Finish(journey)
        }
        Some(journey) => {
            Aim::Move { journey, is_progress: gain(&journey) > 0, makes_way_for: None }
        }
    }
}

/// They are in the order in which they end.
fn journeys(story: &Story, part: &Range<usize>) -> Vec<Journey> {
    let mut by_block = std::collections::BTreeMap::new();
    for action in part.clone() {
        for shift in &story.actions[action].shifts {
            let (block, last) = (shift.block, (action, shift.effect));
            let from = by_block.get(&block).map_or(shift.from, |it: &Journey| it.from);
            by_block.insert(block, Journey { block, from, to: shift.to(), last });
        }
    }
    let mut journeys = Vec::from_iter(by_block.into_values());
    journeys.sort_by_key(|journey| journey.last.0);
    journeys
}
