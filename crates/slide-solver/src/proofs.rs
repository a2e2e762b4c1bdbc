//! Proofs that a puzzle has the [properties](slide_model::Properties) which an algorithm assumes.
//!
//! The general engine assumes nothing. Every other engine, heuristic, symmetry and pruning rule takes one
//! of these, so it cannot be called for a puzzle with a rule that has not vouched for it.

use std::ops::Deref;

use slide_model::{Axes, Class, Direction, NO_PUSH_LIMIT, Puzzle, Shape, Size, Wrap};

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
    /// A block matters to the others only by being in their way, so taking it off the board makes no route longer.
    OnlyObstruction, |puzzle| OneBlockMoves::new(puzzle).is_some() && puzzle.properties().blocks_only_obstruct
}

proof! {
    /// The blocks are tokens on a graph, to which the theory of tile puzzles applies.
    FreeTiles, |puzzle| puzzle.properties().has_only_free_tiles && puzzle.allows_shortcuts()
}

proof! {
    /// One block pushes one box at a time, and the boxes are passive and interchangeable.
    LonePusher, |puzzle| {
        let (pusher, a_box) = (Class { push_limit: 1, ..tile() }, Class { is_passive: true, ..tile() });
        has_plain_board(puzzle, Wrap::default())
            && matches!(puzzle.classes(), [one, other] if [one, other] == [&pusher, &a_box] || [one, other] == [&a_box, &pusher])
            && puzzle.only_choice().is_some()
    }
}

proof! {
    /// Every block is a tile that slides sideways, falls and matches.
    MatchingTiles, |puzzle| {
        let class = Class { axes: Axes::Horizontal, falls: Some(Direction::Down), matches: true, ..tile() };
        has_plain_board(puzzle, Wrap::default()) && puzzle.classes().iter().all(|it| *it == class)
    }
}

proof! {
    /// Tiles fill a board of at least 2×2, and each turns its whole row or column.
    FullTorus, |puzzle| {
        let (class, size) = (Class { push_limit: NO_PUSH_LIMIT, ..tile() }, puzzle.board().size());
        has_plain_board(puzzle, Wrap::BOTH)
            && size.rows.min(size.columns) > 1
            && puzzle.blocks().len() == size.area()
            && puzzle.classes().iter().all(|it| *it == class)
    }
}

/// A family gives its classes whole, so a class with any other rule is not equal to one of them.
fn tile() -> Class {
    Class::free(Shape::rectangle(Size::new(1, 1)))
}

fn has_plain_board(puzzle: &Puzzle, wrap: Wrap) -> bool {
    let board = puzzle.board();
    puzzle.has_group_rules()
        && puzzle.allows_shortcuts()
        && puzzle.properties().adds_no_blocks
        && (board.wrap(), board.tilts()) == (wrap, false)
        && board.has_only_walls()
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
