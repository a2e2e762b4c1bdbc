//! Turns a path of canonical states into steps of the puzzle's own blocks, in its own orientation.

use std::collections::{HashMap, HashSet, VecDeque};

use slide_model::{BlockId, Cell, Direction, Game, Metric, Route, Step};

use super::key::Key;
use super::layout::Layout;
use super::movegen::{MoveGenerator, new_generator};
use super::place::PlaceId;
use super::state_space::StateSpace;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::proofs::{OneBlockMoves, OneSlotChanges, Reversible};

/// The path starts at the start state. `generator` must be one for this state space.
pub fn route_along<const N: usize>(
    path: &[Key<N>],
    space: StateSpace,
    generator: &mut dyn MoveGenerator<N>,
    memory: &MemoryPool,
    budget: &Budget,
) -> Result<Route, Limit> {
    let layout = space.layout;
    // In `pushes` a path has a state for each step, free or not.
    let metric = if space.metric == Metric::Pushes { Metric::Unit } else { space.metric };
    let mut unreduced =
        new_generator(StateSpace { symmetries: &[], metric, ..space }, memory, budget)?;
    let mut game = Game::new(layout.puzzle);
    let mut steps = Vec::new();
    let mut before = layout.start.clone();
    for wanted in &path[1..] {
        let children = unreduced.children_of(&layout.packing.pack(&before));
        unreduced.check()?;
        let child = children.iter().find(|&child| {
            let mut canonical = *child;
            generator.canonicalize(&mut canonical);
            canonical == *wanted
        });
        let child = child.expect("each state of a path is one move from the last");
        let after: Vec<PlaceId> = layout.packing.unpack(child).collect();
        steps.extend(play_move(space, &mut game, &before, &after));
        before = after;
    }
    Ok(Route::of(layout.puzzle, steps))
}

/// Plays the move that leads from one state to the other, and returns its steps.
fn play_move(
    space: StateSpace,
    game: &mut Game,
    before: &[PlaceId],
    after: &[PlaceId],
) -> Vec<Step> {
    let steps = match OneSlotChanges::new(space).map(OneSlotChanges::one_block_moves) {
        None => any_move(space, game, after),
        Some(_) if space.metric == Metric::Multi => line_push(space.layout, game, after),
        Some(space) => block_move(space, game, before, after),
    };
    game.play_all(&steps).expect("the engine's moves are legal");
    steps
}

/// The fewest steps that make one move to this state, by a breadth-first search over the model's steps.
fn any_move(
    StateSpace { layout, metric, .. }: StateSpace,
    game: &Game,
    after: &[PlaceId],
) -> Vec<Step> {
    let mut wanted =
        Vec::from_iter(after.iter().map(|&it| (layout.group_of(it).class, layout.corner(it))));
    wanted.sort_unstable();
    let (mut game, mut seen) = (game.clone(), HashSet::new());
    let mut queue = VecDeque::from([(game.position().clone(), Vec::<Step>::new())]);
    loop {
        let (position, steps) =
            queue.pop_front().expect("each state of a path is one move from the last");
        let classes = layout.puzzle.blocks().iter().map(|block| block.class);
        let blocks = classes.zip(position.iter().copied()).zip(&layout.frozen);
        let mut state =
            Vec::from_iter(blocks.filter_map(|(block, is_frozen)| (!is_frozen).then_some(block)));
        state.sort_unstable();
        if state == wanted {
            return steps;
        }
        let last = steps.last().copied();
        let mut candidates = Vec::from_iter(last.into_iter().chain(game.steps()));
        // On a ring, a push of interchangeable blocks may end as a free step does, and must not stand in for it.
        if metric == Metric::Pushes {
            game.set_position(&position);
            candidates.sort_by_cached_key(|&step| game.apply(step).is_ok_and(|it| it.pushes()));
        }
        for step in
            candidates.into_iter().filter(|&step| last.is_none_or(|last| metric.joins(last, step)))
        {
            game.set_position(&position);
            if game.play(step).is_ok()
                && seen.insert((
                    layout.puzzle.canonical(game.position()),
                    game.position().get(step.block).copied(),
                    step,
                ))
            {
                queue.push_back((game.position().clone(), [&steps[..], &[step]].concat()));
            }
        }
    }
}

fn block_move(
    space: OneBlockMoves<StateSpace>,
    game: &Game,
    before: &[PlaceId],
    after: &[PlaceId],
) -> Vec<Step> {
    let layout = space.map(|space| space.layout);
    let only_in = |these: &[PlaceId], others: &[PlaceId]| {
        these.iter().copied().find(|place| others.binary_search(place).is_err())
    };
    let from = only_in(before, after).expect("a block has moved");
    let block = game.block_at(layout.group_of(from).class, layout.corner(from));
    // If no place is new, the block has joined others that are out.
    let goal = only_in(after, before).map_or(Cell::OUT, |to| layout.corner(to));
    steps_of_move(layout, space.metric, game, block.expect("the game follows the keys"), goal)
}

/// The fewest steps that take one block to this corner in a single move.
pub fn steps_of_move(
    layout: OneBlockMoves<&Layout>,
    metric: Metric,
    game: &Game,
    block: BlockId,
    goal: Cell,
) -> Vec<Step> {
    match Reversible::new(layout) {
        Some(layout) => search_back_from_goal(layout, game, block, goal),
        None => search_forward(metric, game, block, goal),
    }
}

/// A breadth-first search over the model's own steps.
fn search_forward(metric: Metric, game: &Game, block: BlockId, goal: Cell) -> Vec<Step> {
    let (mut position, mut game) = (game.position().clone(), game.clone());
    let start = position[block];
    let mut end_of_step = |corner: Cell, step: Step| {
        position[block] = corner;
        game.set_position(&position);
        game.play(step).ok().map(|_| game.position()[block])
    };
    // For each corner, the one before it and the step from there.
    let mut links: HashMap<Cell, (Cell, Step)> = HashMap::new();
    let mut queue = VecDeque::from([start]);
    while let Some(at) = queue.pop_front().filter(|_| !links.contains_key(&goal)) {
        let last = links.get(&at).map(|&(_, step)| step);
        let steps =
            last.into_iter().chain(Direction::ALL.map(|direction| Step { block, direction }));
        for step in steps.filter(|&step| last.is_none_or(|last| metric.joins(last, step))) {
            if let Some(next) = end_of_step(at, step).filter(|&next| next != start) {
                links.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    (at, step)
                });
            }
        }
    }
    let backwards = std::iter::successors(links.get(&goal), |(before, _)| links.get(before));
    let mut steps = Vec::from_iter(backwards.map(|&(_, step)| step));
    steps.reverse();
    steps
}

/// Knowing every distance from the goal lets the block go straight on wherever it can.
fn search_back_from_goal(
    layout: Reversible<OneBlockMoves<&Layout>>,
    game: &Game,
    block: BlockId,
    goal: Cell,
) -> Vec<Step> {
    let rules = &layout.step_rules(layout.puzzle.blocks()[block].class);
    let is_free = |cell: Cell| game.occupant(cell).is_none_or(|occupant| occupant == block);
    let steps_from = |corner: Cell| {
        Direction::ALL.into_iter().filter_map(move |direction| {
            Some((direction, rules.destination_if_free(corner, direction, is_free)?))
        })
    };
    let mut corner = game.position()[block];
    let mut distances = HashMap::from([(goal, 0_u32)]);
    let mut queue = VecDeque::from([goal]);
    while let Some(at) = queue.pop_front().filter(|&at| at != corner) {
        let distance = distances[&at] + 1;
        for (_, next) in steps_from(at) {
            distances.entry(next).or_insert_with(|| {
                queue.push_back(next);
                distance
            });
        }
    }
    let mut steps: Vec<Step> = Vec::new();
    while corner != goal {
        let is_nearer = |next: &Cell| distances.get(next) == Some(&(distances[&corner] - 1));
        let turns = |direction| steps.last().is_none_or(|last| last.direction != direction);
        let (direction, next) = steps_from(corner)
            .filter(|(_, next)| is_nearer(next))
            .min_by_key(|&(direction, _)| turns(direction))
            .expect("the block can reach the goal");
        steps.push(Step { block, direction });
        corner = next;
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
