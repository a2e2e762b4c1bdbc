//! The exits of a puzzle as a picture shows them: openings in the rim or in a wall, each with its users.

use std::collections::BTreeSet;

use slide_model::{BlockId, Condition, Exit, Puzzle};

/// A stretch that the same blocks may use throughout. Exits that overlap are cut into several of these.
pub(crate) struct Opening {
    /// It has no condition of its own.
    pub stretch: Exit,
    /// The first block of each name.
    pub users: Vec<BlockId>,
    /// It is closed to all of them while none of these holds. There are none if it is never closed.
    pub conditions: Vec<Condition>,
}

pub(crate) fn openings(puzzle: &Puzzle) -> Vec<Opening> {
    let mut openings: Vec<Opening> = Vec::new();
    let mut leaving = first_of_each_name(puzzle);
    leaving.retain(|&block| !puzzle.class_of(block).exits.is_empty());
    let all_exits = puzzle.classes().iter().flat_map(|class| &class.exits);
    for (edge, line) in BTreeSet::from_iter(all_exits.map(|exit| (exit.edge, exit.line))) {
        let covering = |block: BlockId, first: i16, last: i16| {
            let exits = puzzle.class_of(block).exits.iter();
            exits.filter(move |it| {
                (it.edge, it.line) == (edge, line) && it.first <= first && last <= it.last
            })
        };
        for at in 0..=Exit::whole_edge(edge, puzzle.board().size()).last {
            let users = Vec::from_iter(
                leaving.iter().copied().filter(|&it| covering(it, at, at).next().is_some()),
            );
            let waits = users.iter().flat_map(|&user| covering(user, at, at)).map(|exit| exit.when);
            let conditions =
                Vec::from_iter(waits.collect::<Option<BTreeSet<_>>>().unwrap_or_default());
            // Two narrow exits side by side are not one wide exit, so they stay apart.
            let continues = |opening: &&mut Opening| {
                (&opening.users, &opening.conditions) == (&users, &conditions)
                    && users.iter().all(|&user| covering(user, at - 1, at).next().is_some())
            };
            match openings.last_mut().filter(continues) {
                Some(opening) => opening.stretch.last = at,
                None if users.is_empty() => {}
                None => openings.push(Opening {
                    stretch: Exit { line, ..Exit::new(edge, at, at) },
                    users,
                    conditions,
                }),
            }
        }
    }
    openings
}

pub(crate) fn first_of_each_name(puzzle: &Puzzle) -> Vec<BlockId> {
    let blocks = puzzle.blocks();
    (0..blocks.len()).filter(|&block| blocks[block].is_first_of_name()).collect()
}

/// The first block of each name that drops into the hole on this cell.
pub(crate) fn hole_users(puzzle: &Puzzle, hole: slide_model::Cell) -> Vec<BlockId> {
    let mut users = first_of_each_name(puzzle);
    users.retain(|&block| puzzle.class_of(block).holes.contains(hole));
    users
}
