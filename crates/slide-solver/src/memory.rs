//! Memory is reserved from a pool before it is allocated, so that running out stops a search with
//! [`Limit::Memory`] and does not crash the process.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::limit::Limit;

/// Trimming the allocator takes time, so it waits until at least this much has been freed.
const MIN_TRIM_BYTES: usize = 16 << 20;

thread_local! {
    static MAY_ALLOCATION_FAIL: Cell<bool> = const { Cell::new(false) };
}

/// Whether this thread is in an allocation whose failure a search will handle. A program's allocator
/// may treat any other failure as fatal.
pub fn may_allocation_fail() -> bool {
    MAY_ALLOCATION_FAIL.get()
}

/// Makes room for exactly this many more items, unless the system refuses.
pub(crate) fn try_reserve<T>(vector: &mut Vec<T>, more: usize) -> Result<(), Limit> {
    MAY_ALLOCATION_FAIL.set(true);
    let outcome = vector.try_reserve_exact(more);
    MAY_ALLOCATION_FAIL.set(false);
    outcome.map_err(|_| Limit::Memory)
}

#[derive(Debug)]
pub struct MemoryPool {
    limit: usize,
    used: AtomicUsize,
    /// The bytes released since the last trim, which the allocator may still hold.
    freed: AtomicUsize,
    /// The pool that this one is a part of. Every reservation counts against both.
    parent: Option<Arc<MemoryPool>>,
    trim_allocator: fn(),
}

impl MemoryPool {
    pub fn new(limit: usize) -> Self {
        let (used, freed) = Default::default();
        Self { limit, used, freed, parent: None, trim_allocator: || {} }
    }

    pub fn with_trim(self, trim_allocator: fn()) -> Self {
        Self { trim_allocator, ..self }
    }

    pub fn part(self: &Arc<Self>, limit: usize) -> Self {
        Self { parent: Some(Arc::clone(self)), ..Self::new(limit) }
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn available(&self) -> usize {
        let own = self.limit - self.used.load(Relaxed);
        self.parent.as_ref().map_or(own, |parent| parent.available().min(own))
    }

    pub fn reserve(&self, bytes: usize) -> Result<Reservation<'_>, Limit> {
        let mut reservation = Reservation { pool: self, bytes: 0 };
        reservation.grow(bytes)?;
        Ok(reservation)
    }

    /// A reservation that does not borrow the pool, for data that outlives its search.
    pub fn reserve_owned(self: &Arc<Self>, bytes: usize) -> Result<OwnedReservation, Limit> {
        self.take(bytes).map(|()| OwnedReservation { pool: Arc::clone(self), bytes })
    }

    /// The pool that this is a part of, or else itself.
    pub fn whole(self: &Arc<Self>) -> Arc<Self> {
        Arc::clone(self.parent.as_ref().unwrap_or(self))
    }

    fn take(&self, bytes: usize) -> Result<(), Limit> {
        let within_limit = |used: usize| used.checked_add(bytes).filter(|&sum| sum <= self.limit);
        self.used.fetch_update(Relaxed, Relaxed, within_limit).map_err(|_| Limit::Memory)?;
        let Some(parent) = &self.parent else {
            self.trim_if_needed();
            return Ok(());
        };
        parent.take(bytes).inspect_err(|_| _ = self.used.fetch_sub(bytes, Relaxed))
    }

    /// The allocator keeps freed memory for reuse. Trimming it keeps the size of the process within
    /// the limit, and not only the sum of the reservations.
    fn trim_if_needed(&self) {
        let threshold = self.available().max(self.limit / 16).max(MIN_TRIM_BYTES);
        if self.freed.load(Relaxed) > threshold && self.freed.swap(0, Relaxed) > threshold {
            (self.trim_allocator)();
        }
    }

    fn give_back(&self, bytes: usize) {
        self.used.fetch_sub(bytes, Relaxed);
        match &self.parent {
            Some(parent) => parent.give_back(bytes),
            None => _ = self.freed.fetch_add(bytes, Relaxed),
        }
    }
}

/// Bytes that go back to the pool when this is dropped.
#[derive(Debug)]
pub struct Reservation<'a> {
    pool: &'a MemoryPool,
    bytes: usize,
}

impl<'a> Reservation<'a> {
    pub(crate) fn empty(pool: &'a MemoryPool) -> Self {
        Self { pool, bytes: 0 }
    }

    pub(crate) fn pool(&self) -> &'a MemoryPool {
        self.pool
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn grow(&mut self, more: usize) -> Result<(), Limit> {
        self.pool.take(more)?;
        self.bytes += more;
        Ok(())
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        if self.bytes > 0 {
            self.pool.give_back(self.bytes);
        }
    }
}

#[derive(Debug)]
pub struct OwnedReservation {
    pool: Arc<MemoryPool>,
    bytes: usize,
}

impl Drop for OwnedReservation {
    fn drop(&mut self) {
        self.pool.give_back(self.bytes);
    }
}
