//! How an exact search reports to its caller between two layers.

use crate::limit::Limit;

/// What is known when the search is about to expand another layer.
#[derive(Clone, Copy)]
pub struct NextLayer {
    /// No solution has fewer moves.
    pub at_least: u32,
    /// About how much work will have been done once that layer is, where a unit is one block of one
    /// state. It does not depend on the threads or the memory.
    pub work: u64,
}

impl NextLayer {
    /// Fails with [`Limit::Work`] if the layer would take the search past this much work.
    pub fn within(self, max_work: u64) -> Result<(), Limit> {
        if self.work > max_work { Err(Limit::Work) } else { Ok(()) }
    }
}

/// It is called while the workers are idle, so it may use them. An error stops the search.
pub type BeforeLayer<'a> = &'a mut dyn FnMut(NextLayer) -> Result<(), Limit>;
