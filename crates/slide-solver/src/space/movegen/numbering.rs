//! Numbers the distinct values that one state leads to.

use std::collections::HashMap;
use std::hash::Hash;

/// There are seldom more than this, and then comparing with each is faster than hashing.
const FEW: usize = 32;

pub struct Numbering<T> {
    first: Vec<T>,
    others: HashMap<T, usize>,
}

impl<T: Copy + Eq + Hash> Numbering<T> {
    pub fn new() -> Self {
        Self { first: Vec::new(), others: HashMap::new() }
    }

    pub fn len(&self) -> usize {
        self.first.len() + self.others.len()
    }

    pub fn clear(&mut self) {
        self.first.clear();
        self.others.clear();
    }

    /// The value's number, counted from 0, and whether it is new.
    #[inline]
    pub fn insert(&mut self, value: &T) -> (usize, bool) {
        let next = self.len();
        let number = match self.first.iter().position(|known| known == value) {
            Some(number) => number,
            None if next < FEW => {
                self.first.push(*value);
                next
            }
            None => *self.others.entry(*value).or_insert(next),
        };
        (number, number == next)
    }
}
