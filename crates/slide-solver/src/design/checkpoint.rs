//! The saved state of a design search.

use std::collections::BTreeSet;

use super::best_components::RankedComponent;

/// All that is needed to resume a search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Checkpoint {
    /// The names of the block sets that have been searched, such as `2x2 2x1*4 1x1*4`.
    pub finished: BTreeSet<String>,
    /// The components with the largest diameters so far.
    pub best_components: Vec<RankedComponent>,
}
