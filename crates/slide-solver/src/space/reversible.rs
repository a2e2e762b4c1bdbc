//! The proof that every move of a puzzle can be undone.

use std::ops::Deref;

use slide_model::Puzzle;

/// Something that is derived from one puzzle, such as its state space or its graph.
pub trait OfPuzzle {
    fn puzzle(&self) -> &Puzzle;
}

/// A state space or a graph in which every edge also runs the other way. An algorithm that is wrong
/// on other graphs takes one of these, so it cannot be called for a puzzle with glides or exits.
#[derive(Clone, Copy)]
pub struct Reversible<T>(T);

impl<T: OfPuzzle> Reversible<T> {
    pub fn new(value: T) -> Option<Self> {
        value.puzzle().is_reversible().then_some(Self(value))
    }
}

impl<T> Deref for Reversible<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
