//! Sorted runs of distinct keys in a file. Each key is stored as its difference from the one before.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use crate::budget::Budget;
use crate::limit::Limit;
use crate::space::key::Key;
use crate::work_folder::ChunkFile;

const CHUNK_WORDS: usize = 2048;
/// About the memory that a reader or a writer takes.
pub const BYTES_PER_STREAM: usize = 3 * CHUNK_WORDS * size_of::<u64>();

/// The addresses of its chunks.
pub type SortedRun = Vec<u64>;

pub struct Writer<'f, const N: usize> {
    file: &'f dyn ChunkFile,
    run: SortedRun,
    chunk: Vec<u64>,
    last: Key<N>,
}

impl<'f, const N: usize> Writer<'f, N> {
    pub fn new(file: &'f dyn ChunkFile) -> Self {
        Self {
            file,
            run: SortedRun::new(),
            chunk: Vec::with_capacity(CHUNK_WORDS),
            last: Key::NONE,
        }
    }

    /// The words up to the first that has changed are written as differences, and the others as they are.
    #[inline]
    pub fn push(&mut self, key: &Key<N>) -> Result<(), Limit> {
        let mut is_alike = true;
        for (&word, &last) in key.0.iter().zip(&self.last.0) {
            self.chunk.push(word - last * u64::from(is_alike));
            is_alike &= word == last;
        }
        self.last = *key;
        if self.chunk.len() >= CHUNK_WORDS { self.flush() } else { Ok(()) }
    }

    pub fn finish(mut self) -> Result<SortedRun, Limit> {
        if !self.chunk.is_empty() {
            self.flush()?;
        }
        Ok(self.run)
    }

    fn flush(&mut self) -> Result<(), Limit> {
        self.run.push(self.file.append(&self.chunk)?);
        self.chunk.clear();
        self.last = Key::NONE;
        Ok(())
    }
}

pub fn read_chunk<const N: usize>(
    file: &dyn ChunkFile,
    address: u64,
) -> Result<Vec<Key<N>>, Limit> {
    let mut key = Key::NONE;
    let decode = |words: &[u64; N]| {
        let mut is_alike = true;
        for (own, &word) in key.0.iter_mut().zip(words) {
            *own = word + *own * u64::from(is_alike);
            is_alike &= word == 0;
        }
        key
    };
    Ok(file.read(address)?.as_chunks().0.iter().map(decode).collect())
}

pub struct Reader<'f, const N: usize> {
    file: &'f dyn ChunkFile,
    addresses: std::slice::Iter<'f, u64>,
    keys: std::vec::IntoIter<Key<N>>,
    budget: &'f Budget,
}

impl<'f, const N: usize> Reader<'f, N> {
    pub fn new(file: &'f dyn ChunkFile, run: &'f SortedRun, budget: &'f Budget) -> Self {
        Self { file, addresses: run.iter(), keys: Default::default(), budget }
    }

    #[inline]
    fn peek(&mut self) -> Result<Option<Key<N>>, Limit> {
        if self.keys.len() == 0
            && let Some(&address) = self.addresses.next()
        {
            self.budget.check()?;
            self.keys = read_chunk(self.file, address)?.into_iter();
        }
        Ok(self.keys.as_slice().first().copied())
    }

    #[inline]
    pub fn take(&mut self) -> Result<Option<Key<N>>, Limit> {
        self.peek().map(|_| self.keys.next())
    }

    /// Goes on to this key, which is no smaller than any asked for before, and returns whether it is there.
    #[inline]
    pub fn skip_to(&mut self, key: &Key<N>) -> Result<bool, Limit> {
        while let Some(next) = self.peek()? {
            if !next.branchless_less(*key) {
                return Ok(next == *key);
            }
            self.keys.next();
        }
        Ok(false)
    }
}

/// Visits each key that any of the readers has, once and in order.
pub fn merge<const N: usize>(
    mut readers: Vec<Reader<N>>,
    mut visit: impl FnMut(&Key<N>) -> Result<(), Limit>,
) -> Result<(), Limit> {
    let (mut heads, mut last) = (BinaryHeap::new(), Key::NONE);
    for (index, reader) in readers.iter_mut().enumerate() {
        heads.extend(reader.take()?.map(|key| Reverse((key, index))));
    }
    while let Some(mut head) = heads.peek_mut() {
        let Reverse((key, index)) = *head;
        if key != std::mem::replace(&mut last, key) {
            visit(&key)?;
        }
        match readers[index].take()? {
            Some(next) => head.0.0 = next,
            None => _ = PeekMut::pop(head),
        }
    }
    Ok(())
}
