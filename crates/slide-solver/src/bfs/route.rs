//! Turns a path of canonical states into steps of the author's blocks, the right way round.

use std::collections::{HashMap, VecDeque};

use slide_model::{BlockId, Cell, Direction, Game, Metric, Route, Step};

use super::parallel::Crew;
use crate::Limit;
use crate::space::key::Key;
use crate::space::layout::{Layout, PlaceId};
use crate::space::rules::Rules;

pub fn route_along<const N: usize>(
    rules: Rules,
    crew: &mut Crew<N>,
    path: &[Key<N>],
) -> Result<Route, Limit> {
    let layout = rules.layout;
    let mut unmirrored =
        Rules { mirrors: &[], ..rules }.expander(&crew.resources().memory, crew.budget())?;
    let mut game = Game::new(layout.puzzle);
    let mut route = Route::default();
    let mut here: Key<N> = layout.packing.pack(&layout.start);
    for wanted in &path[1..] {
        let mut children = unmirrored.children_of(&here).into_iter();
        let next = children.find(|child| crew.expander().canonical(child) == *wanted);
        let next = next.expect("each state of a path is one move from the last");
        let [before, after] =
            [here, next].map(|key| layout.packing.unpack(&key).collect::<Vec<PlaceId>>());
        let steps = match rules.metric {
            Metric::Multi => line_push(layout, &game, &after),
            _ => block_move(layout, &game, &before, &after),
        };
        for step in steps {
            game.play(step).expect("the engine's moves are legal");
            route.steps.push(step);
        }
        here = next;
    }
    Ok(route)
}

fn block_move(layout: &Layout, game: &Game, before: &[PlaceId], after: &[PlaceId]) -> Vec<Step> {
    let only_in = |these: &[PlaceId], others: &[PlaceId]| {
        *these.iter().find(|place| others.binary_search(place).is_err()).expect("a block has moved")
    };
    let (from, to) = (only_in(before, after), only_in(after, before));
    let block = game.block_at(layout.group_of(from).class, layout.corner(from));
    slide_path(game, block.expect("the game follows the keys"), layout.corner(to))
}

/// The fewest steps that take one block to this corner, going straight on where it can.
fn slide_path(game: &Game, block: BlockId, goal: Cell) -> Vec<Step> {
    let ways_from = |corner: Cell| {
        let is_clear = move |&direction: &Direction| {
            game.obstacle_from(corner, Step { block, direction }).is_none()
        };
        Direction::ALL.into_iter().filter(is_clear)
    };
    let mut corner = game.position()[block];
    let mut distances = HashMap::from([(goal, 0_u32)]);
    let mut queue = VecDeque::from([goal]);
    while let Some(at) = queue.pop_front().filter(|&at| at != corner) {
        let distance = distances[&at] + 1;
        for next in ways_from(at).map(|way| at.step(way)) {
            distances.entry(next).or_insert_with(|| {
                queue.push_back(next);
                distance
            });
        }
    }
    let mut steps: Vec<Step> = Vec::new();
    while corner != goal {
        let nearer =
            |way: &Direction| distances.get(&corner.step(*way)) == Some(&(distances[&corner] - 1));
        let turns = |way: &Direction| steps.last().is_none_or(|last| last.direction != *way);
        let direction =
            ways_from(corner).filter(nearer).min_by_key(turns).expect("the way is open");
        steps.push(Step { block, direction });
        corner = corner.step(direction);
    }
    steps
}

/// The tiles between the gap and the cell that is empty afterwards each take one step.
fn line_push(layout: &Layout, game: &Game, after: &[PlaceId]) -> Vec<Step> {
    let gap = game.gaps().next().expect("a tile puzzle has a gap");
    let stays_full = |cell: Cell| after.iter().any(|&place| layout.corner(place) == cell);
    let push = |direction: Direction| {
        let (mut cell, mut steps) = (gap, Vec::new());
        while stays_full(cell) {
            cell = cell.step(direction.opposite());
            steps.push(Step { block: game.occupant(cell)?, direction });
        }
        Some(steps)
    };
    Direction::ALL.into_iter().find_map(push).expect("the gap has moved along a line")
}
