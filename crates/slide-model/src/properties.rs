//! What a puzzle's rules guarantee. Every short cut of a search rests on some of these.

use serde::{Deserialize, Serialize};

/// Each rule says which of these it keeps, and a puzzle has those that all of its rules keep. There is
/// no default, so a new rule must decide every one. `false` is always safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Properties {
    /// Every step can be undone by a step.
    pub is_reversible: bool,
    /// A step moves only the chosen block. Where it can go depends only on its class, on where it is,
    /// on which cells are empty and on which blocks have left, and only in ways that the solver's
    /// `StepRules` and `GlideLister` know.
    pub moves_one_block: bool,
    /// No block comes onto the board.
    pub adds_no_blocks: bool,
    /// Every block is 1×1, and can step into any empty cell beside it.
    pub has_only_free_tiles: bool,
    /// Taking a block off the board, with any that are inside it, never keeps another from making a move.
    pub is_leaving_harmless: bool,
    /// A block matters to the others only by covering cells. Without it, any step is still legal and ends
    /// in the same place.
    pub blocks_only_obstruct: bool,
    /// There are only walls, gates and lanes, which is all that a `level` of the export can describe.
    pub is_basic: bool,
}

impl Properties {
    /// Those of a rule that is not in use.
    pub(crate) const ALL: Self = Self {
        is_reversible: true,
        moves_one_block: true,
        adds_no_blocks: true,
        has_only_free_tiles: true,
        is_leaving_harmless: true,
        blocks_only_obstruct: true,
        is_basic: true,
    };

    /// Those of a rule under which a step may move several blocks. No short cut is known to hold.
    pub(crate) const OF_GROUPS: Self = Self {
        is_reversible: false,
        moves_one_block: false,
        adds_no_blocks: true,
        has_only_free_tiles: false,
        is_leaving_harmless: false,
        blocks_only_obstruct: false,
        is_basic: false,
    };

    pub(crate) fn shared_by(each: impl IntoIterator<Item = Self>) -> Self {
        each.into_iter().fold(Self::ALL, |a, b| Self {
            is_reversible: a.is_reversible && b.is_reversible,
            moves_one_block: a.moves_one_block && b.moves_one_block,
            adds_no_blocks: a.adds_no_blocks && b.adds_no_blocks,
            has_only_free_tiles: a.has_only_free_tiles && b.has_only_free_tiles,
            is_leaving_harmless: a.is_leaving_harmless && b.is_leaving_harmless,
            blocks_only_obstruct: a.blocks_only_obstruct && b.blocks_only_obstruct,
            is_basic: a.is_basic && b.is_basic,
        })
    }
}
