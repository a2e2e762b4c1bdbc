//! The exits of a puzzle as a picture shows them: openings in the rim, each with its users.

use slide_model::{BlockId, Direction, Exit, Puzzle};

/// A stretch of the rim that the same blocks may use throughout. Exits that overlap are cut into
/// several of these.
pub(crate) struct Opening {
    pub stretch: Exit,
    /// The first block of each name.
    pub users: Vec<BlockId>,
}

pub(crate) fn openings(puzzle: &Puzzle) -> Vec<Opening> {
    let mut openings: Vec<Opening> = Vec::new();
    let mut leaving = first_of_each_name(puzzle);
    leaving.retain(|&block| !puzzle.class_of(block).exits.is_empty());
    for edge in Direction::ALL.into_iter().filter(|_| !leaving.is_empty()) {
        let covers = |block: BlockId, first: i16, last: i16| {
            let mut exits = puzzle.class_of(block).exits.iter();
            exits.any(|exit| exit.edge == edge && exit.first <= first && last <= exit.last)
        };
        for at in 0..=Exit::whole_edge(edge, puzzle.board().size()).last {
            let users = Vec::from_iter(leaving.iter().copied().filter(|&it| covers(it, at, at)));
            // Two narrow exits side by side are not one wide exit, so they stay apart.
            let continues = |opening: &&mut Opening| {
                opening.users == users && users.iter().all(|&user| covers(user, at - 1, at))
            };
            match openings.last_mut().filter(continues) {
                Some(opening) => opening.stretch.last = at,
                None if users.is_empty() => {}
                None => {
                    openings.push(Opening { stretch: Exit { edge, first: at, last: at }, users });
                }
            }
        }
    }
    openings
}

pub(crate) fn first_of_each_name(puzzle: &Puzzle) -> Vec<BlockId> {
    let blocks = puzzle.blocks();
    (0..blocks.len()).filter(|&block| blocks[block].ordinal <= Some(1)).collect()
}
