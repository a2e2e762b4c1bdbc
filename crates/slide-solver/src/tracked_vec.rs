//! A vector that reserves its memory from a pool before it grows.

use std::ops::{Deref, DerefMut};

use crate::limit::Limit;
use crate::memory::{MemoryPool, Reservation, try_reserve};

/// A vector whose capacity is reserved from a [`MemoryPool`].
#[derive(Debug)]
pub struct TrackedVec<'a, T> {
    items: Vec<T>,
    reservation: Reservation<'a>,
}

impl<'a, T: Copy> TrackedVec<'a, T> {
    pub fn new(pool: &'a MemoryPool) -> Self {
        Self { items: Vec::new(), reservation: Reservation::empty(pool) }
    }

    pub fn filled(pool: &'a MemoryPool, length: usize, value: T) -> Result<Self, Limit> {
        let mut vector = Self::new(pool);
        vector.reserve_total(length)?;
        vector.items.resize(length, value);
        Ok(vector)
    }

    pub fn bytes(&self) -> usize {
        self.reservation.bytes()
    }

    /// The old buffer stays reserved until the new one is allocated, since both exist for a moment.
    pub fn reserve_total(&mut self, capacity: usize) -> Result<(), Limit> {
        if capacity > self.items.capacity() {
            let reservation =
                self.reservation.pool().reserve(capacity.saturating_mul(size_of::<T>()))?;
            let more = capacity - self.items.len();
            try_reserve(&mut self.items, more)?;
            self.reservation = reservation;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) -> Result<(), Limit> {
        if self.items.len() == self.items.capacity() {
            self.grow()?;
        }
        self.items.push(item);
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Limit> {
        self.reserve_total(self.items.len() + self.items.len() / 2 + 8)
    }

    /// Grows by just enough, which is best for a few large additions.
    pub fn extend(&mut self, items: &[T]) -> Result<(), Limit> {
        self.reserve_total(self.items.len() + items.len())?;
        self.items.extend_from_slice(items);
        Ok(())
    }

    /// As [`Self::extend`], from an iterator.
    pub fn extend_from(&mut self, items: impl ExactSizeIterator<Item = T>) -> Result<(), Limit> {
        self.reserve_total(self.items.len() + items.len())?;
        self.items.extend(items);
        Ok(())
    }

    /// Grows in proportion, which is best for many small additions.
    #[inline]
    pub fn append(&mut self, items: &[T]) -> Result<(), Limit> {
        self.append_from(items.iter().copied())
    }

    /// As [`Self::append`], from an iterator.
    #[inline]
    pub fn append_from(&mut self, items: impl ExactSizeIterator<Item = T>) -> Result<(), Limit> {
        let length = self.items.len() + items.len();
        if length > self.items.capacity() {
            self.reserve_total(length + length / 2)?;
        }
        self.items.extend(items);
        Ok(())
    }

    /// Makes this `length` copies of the value.
    pub fn refill(&mut self, length: usize, value: T) -> Result<(), Limit> {
        self.items.clear();
        self.ensure_length(length, value)
    }

    /// Makes scratch space at least this long. Its contents are unspecified afterwards.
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

    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.items.retain(keep);
    }

    /// Keeps the items that are marked. Which those are cannot be predicted, so nothing branches on it.
    pub fn retain_marked(&mut self, is_kept: &[bool]) {
        let mut kept = 0;
        for (index, &is_kept) in is_kept.iter().enumerate().take(self.items.len()) {
            self.items[kept] = self.items[index];
            kept += usize::from(is_kept);
        }
        self.items.truncate(kept);
    }

    pub fn dedup(&mut self)
    where
        T: PartialEq,
    {
        self.items.dedup();
    }

    pub fn truncate(&mut self, length: usize) {
        self.items.truncate(length);
    }

    /// Empties the vector and returns its memory to the pool.
    pub fn release(&mut self) {
        *self = Self::new(self.reservation.pool());
    }
}

impl<T> Deref for TrackedVec<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for TrackedVec<'_, T> {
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
        let mut vector = TrackedVec::new(&pool);
        vector.extend(&[0_u8; 40]).unwrap();
        assert_eq!(vector.extend(&[0; 21]), Err(Limit::Memory));
        vector.extend(&[0; 20]).unwrap();
        assert_eq!(pool.available(), 40);
        drop(vector);
        assert_eq!(pool.available(), 100);
    }
}
