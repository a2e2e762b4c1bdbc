//! Memory is leased from a pool before it is allocated, so running out is an answer, not a crash.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::Limit;
use crate::allocator::shed_freed_memory;

/// Less than this is not worth the allocator's time.
const LEAST_SHED: usize = 16 << 20;

#[derive(Debug)]
pub struct MemoryPool {
    limit: usize,
    used: AtomicUsize,
    /// What was given back, and may still be with the allocator.
    freed: AtomicUsize,
    /// The pool that this is a part of. Every lease counts against both.
    whole: Option<Arc<MemoryPool>>,
}

impl MemoryPool {
    pub fn new(limit: usize) -> Self {
        Self { limit, used: AtomicUsize::new(0), freed: AtomicUsize::new(0), whole: None }
    }

    pub fn part(self: &Arc<Self>, limit: usize) -> Self {
        Self { whole: Some(Arc::clone(self)), ..Self::new(limit) }
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn available(&self) -> usize {
        let own = self.limit - self.used.load(Relaxed);
        self.whole.as_ref().map_or(own, |whole| whole.available().min(own))
    }

    pub fn lease(&self, bytes: usize) -> Result<Lease<'_>, Limit> {
        let mut lease = Lease { pool: self, bytes: 0 };
        lease.grow(bytes)?;
        Ok(lease)
    }

    /// For what outlives the search that made it.
    pub fn lease_owned(self: &Arc<Self>, bytes: usize) -> Result<OwnedLease, Limit> {
        self.take(bytes).map(|()| OwnedLease { pool: Arc::clone(self), bytes })
    }

    /// The pool that this is a part of, or else itself.
    pub fn whole(self: &Arc<Self>) -> Arc<Self> {
        Arc::clone(self.whole.as_ref().unwrap_or(self))
    }

    fn take(&self, bytes: usize) -> Result<(), Limit> {
        let within_limit = |used: usize| used.checked_add(bytes).filter(|&sum| sum <= self.limit);
        self.used.fetch_update(Relaxed, Relaxed, within_limit).map_err(|_| Limit::Memory)?;
        let Some(whole) = &self.whole else {
            self.make_room();
            return Ok(());
        };
        whole.take(bytes).inspect_err(|_| _ = self.used.fetch_sub(bytes, Relaxed))
    }

    /// Keeps what the process holds within the limit, and not just what is leased.
    fn make_room(&self) {
        let too_much = self.available().max(self.limit / 16).max(LEAST_SHED);
        if self.freed.load(Relaxed) > too_much && self.freed.swap(0, Relaxed) > too_much {
            shed_freed_memory();
        }
    }

    fn give_back(&self, bytes: usize) {
        self.used.fetch_sub(bytes, Relaxed);
        match &self.whole {
            Some(whole) => whole.give_back(bytes),
            None => _ = self.freed.fetch_add(bytes, Relaxed),
        }
    }
}

/// Bytes that go back to the pool when this is dropped.
#[derive(Debug)]
pub struct Lease<'a> {
    pool: &'a MemoryPool,
    bytes: usize,
}

impl Lease<'_> {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn grow(&mut self, more: usize) -> Result<(), Limit> {
        self.pool.take(more)?;
        self.bytes += more;
        Ok(())
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        if self.bytes > 0 {
            self.pool.give_back(self.bytes);
        }
    }
}

#[derive(Debug)]
pub struct OwnedLease {
    pool: Arc<MemoryPool>,
    bytes: usize,
}

impl Drop for OwnedLease {
    fn drop(&mut self) {
        self.pool.give_back(self.bytes);
    }
}

/// A vector whose capacity is leased.
#[derive(Debug)]
pub struct Store<'a, T> {
    items: Vec<T>,
    lease: Lease<'a>,
}

impl<'a, T: Copy> Store<'a, T> {
    pub fn new(pool: &'a MemoryPool) -> Self {
        Self { items: Vec::new(), lease: Lease { pool, bytes: 0 } }
    }

    pub fn filled(pool: &'a MemoryPool, length: usize, value: T) -> Result<Self, Limit> {
        let mut store = Self::new(pool);
        store.reserve_total(length)?;
        store.items.resize(length, value);
        Ok(store)
    }

    pub fn bytes(&self) -> usize {
        self.lease.bytes
    }

    /// The old copy stays leased until the new one is made.
    pub fn reserve_total(&mut self, capacity: usize) -> Result<(), Limit> {
        if capacity > self.items.capacity() {
            let lease = self.lease.pool.lease(capacity.saturating_mul(size_of::<T>()))?;
            self.items.try_reserve_exact(capacity - self.items.len()).map_err(|_| Limit::Memory)?;
            self.lease = lease;
        }
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, item: T) -> Result<(), Limit> {
        if self.items.len() == self.items.capacity() {
            self.reserve_total(self.items.len() + self.items.len() / 2 + 8)?;
        }
        self.items.push(item);
        Ok(())
    }

    /// Grows by just enough, so it suits a few large additions.
    pub fn extend(&mut self, items: &[T]) -> Result<(), Limit> {
        self.reserve_total(self.items.len() + items.len())?;
        self.items.extend_from_slice(items);
        Ok(())
    }

    /// Grows in proportion, so it suits many small additions.
    #[inline]
    pub fn append(&mut self, items: &[T]) -> Result<(), Limit> {
        let length = self.items.len() + items.len();
        if length > self.items.capacity() {
            self.reserve_total(length + length / 2)?;
        }
        self.items.extend_from_slice(items);
        Ok(())
    }

    /// Makes this `length` copies of the value.
    pub fn refill(&mut self, length: usize, value: T) -> Result<(), Limit> {
        self.items.clear();
        self.ensure_length(length, value)
    }

    /// For scratch space: at least this long, with no promise about what it holds.
    pub fn ensure_length(&mut self, length: usize, value: T) -> Result<(), Limit> {
        if length > self.items.capacity() {
            self.release();
            self.reserve_total(length + length / 8)?;
        }
        if length > self.items.len() {
            self.items.resize(length, value);
        }
        Ok(())
    }

    pub fn truncate(&mut self, length: usize) {
        self.items.truncate(length);
    }

    pub fn release(&mut self) {
        *self = Self::new(self.lease.pool);
    }
}

impl<T> Deref for Store<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Store<'_, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growing_counts_the_old_copy_and_dropping_gives_everything_back() {
        let pool = MemoryPool::new(100);
        let mut store = Store::new(&pool);
        store.extend(&[0_u8; 40]).unwrap();
        assert_eq!(store.extend(&[0; 21]), Err(Limit::Memory));
        store.extend(&[0; 20]).unwrap();
        assert_eq!(pool.available(), 40);
        drop(store);
        assert_eq!(pool.available(), 100);
    }
}
