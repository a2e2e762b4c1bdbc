//! A limit on the effort of a verdict. It counts steps, so that verdicts do not depend on timing.

use std::cell::Cell;

/// Enough to look at every cell of the largest board 256 times.
const MAX_STEPS: usize = 1 << 22;

pub struct WorkLimit {
    left: Cell<usize>,
}

impl Default for WorkLimit {
    fn default() -> Self {
        Self { left: Cell::new(MAX_STEPS) }
    }
}

impl WorkLimit {
    /// `None` once it has run out.
    pub fn spend(&self, steps: usize) -> Option<()> {
        self.left.set(self.left.get().saturating_sub(steps));
        (self.left.get() > 0).then_some(())
    }
}
