//! The properties that are kept by pushes, tilts, falls and matches. What those do needs a whole puzzle, so
//! it is in `push`, `tilt` and `settling`.

use crate::block::Class;
use crate::board::Board;
use crate::properties::Properties;

/// The `push_limit` of a block that pushes any number of others.
pub const NO_PUSH_LIMIT: u16 = u16::MAX;

/// Whether its blocks fall or match.
pub(crate) fn settles(class: &Class) -> bool {
    class.falls.is_some() || class.matches
}

/// `area` is the number of cells that the blocks cover.
pub(crate) fn properties(board: &Board, classes: &[Class], area: usize) -> Properties {
    let all_push = |limit: u16| classes.iter().all(|class| class.push_limit == limit);
    if board.tilts() || classes.iter().any(settles) {
        Properties::OF_GROUPS
    } else if all_push(0) && classes.iter().all(|class| !class.is_passive) {
        Properties::ALL
    } else {
        // On a full board that wraps, a push can only turn a whole line, which can be turned back.
        let only_turns_lines = board.wrap().is_any() && area == board.open_cells().count();
        Properties {
            is_reversible: all_push(0) || only_turns_lines && all_push(NO_PUSH_LIMIT),
            ..Properties::OF_GROUPS
        }
    }
}
