//! The precomputed data that one run of IDA* uses.

use std::sync::Arc;

use super::move_pruning::PruningAutomaton;
use crate::tiles::pdb::{Pattern, PatternDatabase, RegionRanks};

/// The pattern databases of one tier, and the automaton that prunes duplicate moves.
#[derive(Default)]
pub struct PdbSet {
    pub patterns: Vec<Pattern>,
    /// One for each pattern.
    pub databases: Arc<Vec<PatternDatabase>>,
    /// It is there if the patterns are zero-aware. They then have the same size, and share it.
    pub regions: Option<Arc<RegionRanks>>,
    pub automaton: Arc<PruningAutomaton>,
    /// The number of nodes searched on this board at which a better set is worth its cost.
    pub upgrade_at: u64,
}
