//! The interface for listing the moves of an unpacked state.

use slide_model::Metric;

use crate::limit::Limit;
use crate::space::place::PlaceId;

/// The block in this slot of a state goes to this place. If that is a place of another class, the block
/// leaves, and the one inside it comes out there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    pub slot: u32,
    pub to: PlaceId,
}

pub type BoxedLister<'a> = Box<dyn MoveLister<'a> + 'a>;

/// A state is a place for each slot, and need not be sorted.
pub trait MoveLister<'a>: Send + Sync {
    /// Appends the moves in which one block moves. For `multi`, those are the single steps.
    fn list(&mut self, state: &[PlaceId], metric: Metric, moves: &mut Vec<Move>);

    /// The same for the block in one slot.
    fn list_for(&mut self, state: &[PlaceId], slot: usize, metric: Metric, moves: &mut Vec<Move>);

    /// A lister for another thread, which shares the precomputed masks with this one.
    fn fork(&self) -> Result<BoxedLister<'a>, Limit>;
}
