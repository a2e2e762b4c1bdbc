//! The states at one depth, as a file. They are split by hash into parts, so that each thread can work on
//! its own. Each part is one sorted run, and the last chunk is the index of those.

use std::sync::Mutex;

use super::run::{Reader, SortedRun, Writer, read_chunk};
use crate::bfs::frontier::{Visit, shard_of};
use crate::budget::Budget;
use crate::hash_index::HashKey;
use crate::limit::Limit;
use crate::lock::{into_inner, lock};
use crate::resources::Resources;
use crate::space::key::Key;
use crate::work_folder::{ChunkFile, SearchFiles};

pub const PARTS: usize = 16;

#[inline(always)]
pub fn part_of<const N: usize>(key: &Key<N>) -> usize {
    shard_of(key.hash64(), PARTS)
}

pub struct LayerFile<const N: usize> {
    file: Box<dyn ChunkFile>,
    parts: Vec<SortedRun>,
    pub len: u64,
    /// The address of its index.
    pub index: u64,
}

impl<const N: usize> LayerFile<N> {
    /// `fill` writes the keys of a part in order, and returns how many they are.
    pub fn write(
        files: &dyn SearchFiles,
        name: &str,
        resources: &Resources,
        fill: &(dyn Fn(usize, &mut Writer<N>) -> Result<u64, Limit> + Sync),
    ) -> Result<Self, Limit> {
        let (mut file, mut parts) = (files.create()?, vec![(SortedRun::new(), 0); PARTS]);
        resources.for_each_task(parts.iter_mut().enumerate(), |(part, (run, len))| {
            let mut writer = Writer::new(&*file);
            *len = fill(part, &mut writer)?;
            writer.finish().map(|written| *run = written)
        })?;
        let len = parts.iter().map(|(_, len)| len).sum();
        let parts = Vec::from_iter(parts.into_iter().map(|(run, _)| run));
        let chunk_counts = parts.iter().map(|run| run.len() as u64);
        let index = Vec::from_iter([len].into_iter().chain(chunk_counts).chain(parts.concat()));
        let index = file.append(&index)?;
        file.keep_as(name)?;
        Ok(Self { file, parts, len, index })
    }

    pub fn open(files: &dyn SearchFiles, name: &str, index: u64) -> Result<Self, Limit> {
        let file = files.open(name)?;
        let words = file.read(index)?;
        let mut addresses = words[1 + PARTS..].iter().copied();
        let part = |&chunks: &u64| addresses.by_ref().take(chunks as usize).collect();
        Ok(Self { parts: words[1..=PARTS].iter().map(part).collect(), len: words[0], file, index })
    }

    pub fn reader<'f>(&'f self, part: usize, budget: &'f Budget) -> Reader<'f, N> {
        Reader::new(&*self.file, &self.parts[part], budget)
    }

    /// Each item reads one chunk when it is called, so that threads can share them out.
    pub fn chunks(&self) -> impl Iterator<Item = impl Fn() -> Result<Vec<Key<N>>, Limit>> + Send {
        self.parts.iter().flatten().map(move |&address| move || read_chunk(&*self.file, address))
    }

    pub fn scan(
        &self,
        resources: &Resources,
        budget: &Budget,
        visit: Visit<N>,
    ) -> Result<(), Limit> {
        resources.run_tasks(&mut vec![(); resources.threads()], self.chunks(), |(), read| {
            budget.check()?;
            visit(&read()?)
        })
    }

    /// A binary search, first among the chunks and then within one.
    pub fn contains(&self, key: &Key<N>) -> Result<bool, Limit> {
        let mut addresses = &self.parts[part_of(key)][..];
        while let Some(&address) = addresses.get(addresses.len() / 2) {
            let keys = read_chunk(&*self.file, address)?;
            addresses = match keys.binary_search(key) {
                Err(0) => &addresses[..addresses.len() / 2],
                Err(index) if index == keys.len() => &addresses[addresses.len() / 2 + 1..],
                found => return Ok(found.is_ok()),
            };
        }
        Ok(false)
    }

    /// The smallest state that is in the other layer too.
    pub fn smallest_shared(
        &self,
        other: &Self,
        resources: &Resources,
        budget: &Budget,
    ) -> Result<Option<Key<N>>, Limit> {
        let found = Mutex::new(Vec::new());
        resources.for_each_task(0..PARTS, |part| {
            let (mut own, mut other) = (self.reader(part, budget), other.reader(part, budget));
            while let Some(key) = own.take()? {
                if other.skip_to(&key)? {
                    lock(&found).push(key);
                    break;
                }
            }
            Ok(())
        })?;
        Ok(into_inner(found).into_iter().min())
    }
}
