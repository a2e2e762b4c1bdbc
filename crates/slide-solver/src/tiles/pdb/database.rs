//! The entries of one pattern database, with the memory that is reserved for them.

use crate::host::{TableBytes, TableId};
use crate::limit::Limit;
use crate::memory::OwnedReservation;
use crate::resources::Resources;

pub struct PatternDatabase {
    entries: TableBytes,
    _memory: OwnedReservation,
}

impl PatternDatabase {
    pub(super) fn new(entries: TableBytes, memory: OwnedReservation) -> Self {
        Self { entries, _memory: memory }
    }

    /// `None` if the host's cache has no undamaged copy.
    pub(super) fn load(id: &TableId, resources: &Resources) -> Result<Option<Self>, Limit> {
        if !resources.host.tables.contains(id) {
            return Ok(None);
        }
        let bytes = usize::try_from(id.bytes).map_err(|_| Limit::Memory)?;
        let memory = resources.memory.reserve_owned(bytes)?;
        Ok(resources.host.tables.load(id)?.map(|entries| Self::new(entries, memory)))
    }

    /// The layout of the entries depends on the pattern's [`CostModel`](super::pattern::Costs).
    pub fn entries(&self) -> &[u8] {
        (*self.entries).as_ref()
    }
}
