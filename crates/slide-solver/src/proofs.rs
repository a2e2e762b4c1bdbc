//! Proofs that a puzzle has the [properties](slide_model::Properties) which an algorithm assumes.
//!
//! The general engine assumes nothing. Every other engine, heuristic, symmetry and pruning rule takes one
//! of these, so it cannot be called for a puzzle with a rule that has not vouched for it.

use std::ops::Deref;

use slide_model::Puzzle;

/// Something that is derived from one puzzle, such as its state space or its graph.
pub trait OfPuzzle {
    fn puzzle(&self) -> &Puzzle;
}

impl OfPuzzle for &Puzzle {
    fn puzzle(&self) -> &Puzzle {
        self
    }
}

macro_rules! proof {
    ($(#[$doc:meta])* $name:ident, $holds:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<T>(T);

        impl<T: OfPuzzle> $name<T> {
            pub fn new(value: T) -> Option<Self> {
                let holds: fn(&Puzzle) -> bool = $holds;
                holds(value.puzzle()).then_some(Self(value))
            }
        }

        impl<T: OfPuzzle> OfPuzzle for $name<T> {
            fn puzzle(&self) -> &Puzzle {
                self.0.puzzle()
            }
        }

        impl<T> Deref for $name<T> {
            type Target = T;

            fn deref(&self) -> &T {
                &self.0
            }
        }
    };
}

proof! {
    /// Every edge of the state graph also runs the other way.
    Reversible, Puzzle::is_reversible
}

proof! {
    /// A step moves one block, as `StepRules` describes, so it can be prepared as a mask.
    OneBlockMoves, |puzzle| puzzle.properties().moves_one_block && puzzle.allows_shortcuts()
}

proof! {
    /// As [`OneBlockMoves`], and no block comes out of another. So a move changes one slot of a state.
    OneSlotChanges, |puzzle| OneBlockMoves::new(puzzle).is_some() && puzzle.properties().adds_no_blocks
}

proof! {
    /// The blocks are tokens on a graph, to which the theory of tile puzzles applies.
    FreeTiles, |puzzle| puzzle.properties().has_only_free_tiles && puzzle.allows_shortcuts()
}

impl<T> OneSlotChanges<T> {
    pub fn one_block_moves(self) -> OneBlockMoves<T> {
        OneBlockMoves(self.0)
    }
}

impl<T> OneBlockMoves<T> {
    /// The same proof, for a part of the value that is derived from the same puzzle.
    pub fn map<U>(self, part: impl FnOnce(T) -> U) -> OneBlockMoves<U> {
        OneBlockMoves(part(self.0))
    }
}
