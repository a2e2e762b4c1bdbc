//! The children of a layer, as an external merge sort: each buffer that fills up is written as a sorted
//! run, and the runs of a part are then merged.

use std::sync::Mutex;

use super::layer::{LayerFile, PARTS, part_of};
use super::run::{BYTES_PER_STREAM, Reader, SortedRun, Writer, merge};
use crate::bfs::parallel::ParallelBfs;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::lock::lock;
use crate::resources::Resources;
use crate::space::key::Key;
use crate::tracked_vec::TrackedVec;
use crate::work_folder::{ChunkFile, SearchFiles};

/// Sorting a larger buffer is slower than merging more runs.
const MAX_BUFFER_BYTES: usize = 4 << 20;
const CHILDREN_PER_BATCH: usize = 1024;

/// Marks the states that are worth expanding.
pub type Filter<'f, const N: usize> = &'f (dyn Fn(&[Key<N>]) -> Vec<bool> + Sync);

pub struct Children<const N: usize> {
    file: Box<dyn ChunkFile>,
    /// The runs of each part.
    runs: Vec<Mutex<Vec<SortedRun>>>,
}

impl<const N: usize> Children<N> {
    pub fn of(
        layer: &LayerFile<N>,
        filter: Option<Filter<N>>,
        files: &dyn SearchFiles,
        bfs: &mut ParallelBfs<N>,
    ) -> Result<Self, Limit> {
        let (resources, budget) = (bfs.resources, bfs.budget);
        let all =
            Self { file: files.create()?, runs: (0..PARTS).map(|_| Mutex::default()).collect() };
        bfs.release_bins();
        let mut workers = Vec::new();
        for _ in 0..resources.threads() {
            let buffers = Vec::from_iter((0..PARTS).map(|_| TrackedVec::new(&resources.memory)));
            workers.push((bfs.generator().fork()?, buffers));
        }
        let bytes = resources.memory.available() / 4 * 3 / workers.len() / PARTS;
        let capacity = (bytes.min(MAX_BUFFER_BYTES) / size_of::<Key<N>>()).max(1);
        resources.run_tasks(&mut workers, layer.chunks(), |(generator, buffers), read| {
            budget.check()?;
            let mut parents = read()?;
            if let Some(mut is_kept) = filter.map(|filter| filter(&parents).into_iter()) {
                parents.retain(|_| is_kept.next() == Some(true));
            }
            let (mut parents, mut batch) = (&parents[..], Vec::new());
            while !parents.is_empty() {
                parents = &parents[generator.expand(parents, &mut batch, CHILDREN_PER_BATCH)..];
                for child in batch.drain(..) {
                    let buffer = &mut buffers[part_of(&child)];
                    buffer.reserve_total(capacity)?;
                    buffer.push(child)?;
                    if buffer.len() == capacity {
                        all.spill(buffer)?;
                    }
                }
            }
            generator.check()
        })?;
        resources.run_workers(&mut workers, |(_, buffers)| {
            buffers.iter_mut().try_for_each(|buffer| all.spill(buffer))
        })?;
        Ok(all)
    }

    /// Empties a buffer of keys that are all in one part.
    fn spill(&self, buffer: &mut TrackedVec<Key<N>>) -> Result<(), Limit> {
        let Some(part) = buffer.first().map(part_of) else { return Ok(()) };
        match N {
            // One wide comparison has no branch to mispredict.
            2 => buffer
                .sort_unstable_by_key(|key| u128::from(key.0[0]) << 64 | u128::from(key.0[N - 1])),
            _ => buffer.sort_unstable(),
        }
        buffer.dedup();
        let mut writer = Writer::new(&*self.file);
        buffer.iter().try_for_each(|key| writer.push(key))?;
        buffer.truncate(0);
        let run = writer.finish()?;
        lock(&self.runs[part]).push(run);
        Ok(())
    }

    /// Writes those of one part that are in none of the known layers, and returns how many they are.
    pub fn write_new(
        &self,
        part: usize,
        known: &[LayerFile<N>],
        writer: &mut Writer<N>,
        resources: &Resources,
        budget: &Budget,
    ) -> Result<u64, Limit> {
        let mut runs = std::mem::take(&mut *lock(&self.runs[part]));
        let affordable = resources.memory.available() / 2 / resources.threads() / BYTES_PER_STREAM;
        let fan_in = affordable.min(runs.len()).max(2);
        let _memory = resources.memory.reserve((fan_in + known.len() + 1) * BYTES_PER_STREAM)?;
        while runs.len() > fan_in {
            let mut merged = Writer::new(&*self.file);
            merge(self.readers(&runs[..fan_in], budget), |key| merged.push(key))?;
            runs.drain(..fan_in);
            runs.push(merged.finish()?);
        }
        let mut known = Vec::from_iter(known.iter().map(|layer| layer.reader(part, budget)));
        let mut count = 0;
        merge(self.readers(&runs, budget), |key| {
            for reader in &mut known {
                if reader.skip_to(key)? {
                    return Ok(());
                }
            }
            count += 1;
            writer.push(key)
        })?;
        Ok(count)
    }

    fn readers<'f>(&'f self, runs: &'f [SortedRun], budget: &'f Budget) -> Vec<Reader<'f, N>> {
        runs.iter().map(|run| Reader::new(&*self.file, run, budget)).collect()
    }
}
