//! The entries of one pattern database, with the memory that is reserved for them.

use crate::host::{TableBytes, TableId};
use crate::limit::Limit;
use crate::memory::OwnedReservation;
use crate::resources::Resources;

pub struct PatternDatabase {
    entries: TableBytes,
    /// Whether the entries are as the host loaded them, which is likely a mapped file.
    pub is_loaded: bool,
    _memory: OwnedReservation,
}

impl PatternDatabase {
    pub(super) fn new(entries: TableBytes, memory: OwnedReservation) -> Self {
        Self { entries, is_loaded: false, _memory: memory }
    }

    /// `None` if the host's cache has no undamaged copy.
    pub(super) fn load(id: &TableId, resources: &Resources) -> Result<Option<Self>, Limit> {
        if !resources.host.tables.contains(id) {
            return Ok(None);
        }
        let bytes = usize::try_from(id.bytes).map_err(|_| Limit::Memory)?;
        let memory = resources.memory.reserve_owned(bytes)?;
        Ok(resources.host.tables.load(id)?.map(|entries| Self {
            entries,
            is_loaded: true,
            _memory: memory,
        }))
    }

    /// A copy in the memory that the host allocates for tables. Look-ups are faster there, because
    /// it can have large pages.
    pub fn copy(&self, resources: &Resources) -> Result<Self, Limit> {
        let memory = resources.memory.reserve_owned(self.entries().len())?;
        let mut buffer = resources.host.tables.allocate(self.entries().len())?;
        (*buffer).as_mut().copy_from_slice(self.entries());
        Ok(Self::new(buffer, memory))
    }

    /// The layout of the entries depends on the pattern's [`CostModel`](super::pattern::CostModel).
    pub fn entries(&self) -> &[u8] {
        (*self.entries).as_ref()
    }
}
