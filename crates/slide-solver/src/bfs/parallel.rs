//! Advances a wave by one layer, on as many threads as the layer can keep busy.
//!
//! Looking each child up in one large table would wait on memory every time. Instead a round
//! first scatters children into a bin for each shard, and then sifts each shard's bins through a
//! small table. With less memory the bins are smaller and there are more rounds.

use std::sync::{Mutex, PoisonError};

use super::frontier::{Layer, Wave, shard_of};
use super::table::Table;
use crate::memory::TrackedVec;
use crate::space::key::Key;
use crate::space::rules::{Expand, Rules};
use crate::{Budget, Limit, Resources};

/// Children are made in batches that stay in the fastest cache.
const BATCH_BYTES: usize = 8 << 10;
/// The bins may always take this much, and beyond it a few times the size of the layer.
const ROOMY_BIN_BYTES: usize = 12 << 20;
const BIN_BYTES_PER_LAYER_BYTE: usize = 3;

pub struct Crew<'a, const N: usize> {
    scouts: Vec<Scout<'a, N>>,
    sifters: Vec<Sifter<'a, N>>,
    resources: &'a Resources,
    budget: &'a Budget,
}

impl<'a, const N: usize> Crew<'a, N> {
    pub fn new(
        rules: Rules<'a>,
        resources: &'a Resources,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let mut crew = Self { scouts: Vec::new(), sifters: Vec::new(), resources, budget };
        crew.hire(rules.expander(&resources.memory, budget)?);
        Ok(crew)
    }

    pub fn resources(&self) -> &'a Resources {
        self.resources
    }

    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    pub fn expander(&mut self) -> &mut dyn Expand<'a, N> {
        self.scouts[0].expander.as_mut()
    }

    /// A wave at depth 0. The seeds must be canonical and distinct.
    pub fn start(&self, seeds: &[Key<N>]) -> Result<Wave<'a, N>, Limit> {
        let [previous, mut current] = [(); 2].map(|()| Layer::empty(&self.resources.memory, 1));
        current.shards[0].extend(seeds)?;
        Ok(Wave { previous, current, depth: 0, states: seeds.len() as u64, branching: 8.0 })
    }

    /// After an error the wave is good only for its depth and its count of states.
    pub fn advance(&mut self, wave: &mut Wave<'a, N>) -> Result<(), Limit> {
        let memory = &self.resources.memory;
        let shards = wave.current.best_shard_count();
        wave.previous.reshard(shards, memory)?;
        wave.current.reshard(shards, memory)?;
        let hands = self.hands_for(shards)?;
        self.make_bins(wave, hands)?;

        let mut next = Layer::empty(memory, shards);
        let chunk = (BATCH_BYTES / size_of::<Key<N>>() / 4).max(1);
        let unexpanded =
            Mutex::new(wave.current.shards.iter().flat_map(|shard| shard.chunks(chunk)));
        let take = || unexpanded.lock().unwrap_or_else(PoisonError::into_inner).next();
        let mut shifts: Vec<Shift<N>> = self.scouts[..hands].iter_mut().map(Shift::new).collect();
        let mut children = 0;
        while shifts.iter().any(|shift| !shift.finished) {
            self.resources.run_workers(&mut shifts, |shift| shift.fill_bins(&take, self.budget))?;
            children += shifts.iter().flat_map(|shift| &shift.scout.filled).sum::<usize>();
            let tasks = next.shards.iter_mut().enumerate();
            self.resources.run_tasks(
                &mut self.sifters[..hands],
                tasks,
                |sifter, (shard, found)| {
                    self.budget.check()?;
                    let known = [&wave.previous.shards[shard][..], &wave.current.shards[shard][..]];
                    sifter.sift(known, shifts.iter().map(|shift| shift.scout.bin(shard)), found)
                },
            )?;
        }

        wave.branching = children as f64 / wave.current.len().max(1) as f64;
        wave.depth += 1;
        wave.states += next.len() as u64;
        wave.previous = std::mem::replace(&mut wave.current, next);
        Ok(())
    }

    /// Applies `look` to each of `shards` numbers, with a scratch table. Results come in any order.
    pub fn survey<T: Send>(
        &mut self,
        shards: usize,
        look: impl Fn(&mut Table<'a, N>, usize) -> Result<Option<T>, Limit> + Sync,
    ) -> Result<Vec<T>, Limit> {
        let hands = self.hands_for(shards / 8)?;
        let results = Mutex::new(Vec::new());
        self.resources.run_tasks(&mut self.sifters[..hands], 0..shards, |sifter, shard| {
            self.budget.check()?;
            if let Some(result) = look(&mut sifter.table, shard)? {
                results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
            }
            Ok(())
        })?;
        Ok(results.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Gives back the scratch memory.
    pub fn rest(&mut self) {
        self.scouts.iter_mut().for_each(|scout| scout.bins.release());
    }

    fn hire(&mut self, expander: Box<dyn Expand<'a, N> + 'a>) {
        let memory = &self.resources.memory;
        let bins = TrackedVec::new(memory);
        self.scouts.push(Scout {
            expander,
            batch: Vec::new(),
            bins,
            bin_size: 0,
            filled: Vec::new(),
        });
        self.sifters.push(Sifter { table: Table::new(memory), fresh: TrackedVec::new(memory) });
    }

    fn hands_for(&mut self, tasks: usize) -> Result<usize, Limit> {
        let hands = tasks.clamp(1, self.resources.threads());
        while self.scouts.len() < hands {
            self.hire(self.scouts[0].expander.twin()?);
        }
        Ok(hands)
    }

    /// Sizes the bins for one round if memory allows, leaving room for the layer to come.
    fn make_bins(&mut self, wave: &Wave<N>, hands: usize) -> Result<(), Limit> {
        let (shards, layer) = (wave.current.shards.len(), wave.current.bytes());
        let held: usize = self.scouts.iter().map(|scout| scout.bins.bytes()).sum();
        let spare =
            (self.resources.memory.available() + held).saturating_sub(layer + layer / 2) / 4;
        if held > 2 * spare {
            self.rest();
        }
        let expected = (layer as f64 * (wave.branching + 0.5) * 1.25) as usize;
        let bytes = expected.min(ROOMY_BIN_BYTES.max(BIN_BYTES_PER_LAYER_BYTE * layer)).min(spare);
        // An odd size keeps the bins from all falling into the same cache sets.
        let bin_size = (bytes / size_of::<Key<N>>() / shards / hands + 64 / N) | 1;
        for scout in &mut self.scouts[..hands] {
            scout.bins.ensure_length(bin_size * shards, Key::NONE)?;
            scout.bin_size = bin_size;
            scout.filled.resize(shards, 0);
        }
        Ok(())
    }
}

/// Makes children and scatters them.
struct Scout<'a, const N: usize> {
    expander: Box<dyn Expand<'a, N> + 'a>,
    batch: Vec<Key<N>>,
    bins: TrackedVec<'a, Key<N>>,
    bin_size: usize,
    filled: Vec<usize>,
}

impl<const N: usize> Scout<'_, N> {
    fn bin(&self, shard: usize) -> &[Key<N>] {
        &self.bins[shard * self.bin_size..][..self.filled[shard]]
    }

    /// Moves the batch into the bins. If one fills up, the rest stays for the next round.
    fn scatter(&mut self) -> bool {
        let (bins, filled) = (&mut self.bins[..], &mut self.filled[..]);
        for (done, key) in self.batch.iter().enumerate() {
            let shard = shard_of(key.mix(), filled.len());
            if filled[shard] == self.bin_size {
                self.batch.drain(..done);
                return false;
            }
            bins[shard * self.bin_size + filled[shard]] = *key;
            filled[shard] += 1;
        }
        self.batch.clear();
        true
    }
}

/// A scout at work on one layer.
struct Shift<'s, 'a, const N: usize> {
    scout: &'s mut Scout<'a, N>,
    parents: &'s [Key<N>],
    finished: bool,
}

impl<'s, 'a, const N: usize> Shift<'s, 'a, N> {
    fn new(scout: &'s mut Scout<'a, N>) -> Self {
        scout.batch.clear();
        Self { scout, parents: &[], finished: false }
    }

    fn fill_bins(
        &mut self,
        take: &impl Fn() -> Option<&'s [Key<N>]>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        self.scout.filled.fill(0);
        while self.scout.scatter() {
            if self.parents.is_empty() {
                let Some(parents) = take() else {
                    self.finished = true;
                    break;
                };
                self.parents = parents;
            }
            budget.check()?;
            let enough = (BATCH_BYTES / size_of::<Key<N>>()).max(1);
            let taken = self.scout.expander.expand(self.parents, &mut self.scout.batch, enough);
            self.parents = &self.parents[taken..];
        }
        Ok(())
    }
}

/// Keeps the children that are new.
struct Sifter<'a, const N: usize> {
    table: Table<'a, N>,
    fresh: TrackedVec<'a, Key<N>>,
}

impl<const N: usize> Sifter<'_, N> {
    fn sift<'b>(
        &mut self,
        known: [&[Key<N>]; 2],
        bins: impl Iterator<Item = &'b [Key<N>]> + Clone,
        found: &mut TrackedVec<Key<N>>,
    ) -> Result<(), Limit> {
        let candidates: usize = bins.clone().map(<[_]>::len).sum();
        if candidates == 0 {
            return Ok(());
        }
        self.table.reset(known[0].len() + known[1].len() + found.len(), candidates)?;
        self.fresh.ensure_length(candidates, Key::NONE)?;
        known.into_iter().chain([&found[..]]).for_each(|keys| self.table.insert_all(keys));
        let count =
            bins.fold(0, |count, bin| count + self.table.sift(bin, &mut self.fresh[count..]));
        found.extend(&self.fresh[..count])
    }
}
