//! The main loop of a design search. One thread runs it, and any other may read its progress.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use slide_model::Symmetry;

use super::best_components::{BestComponents, RankedComponent};
use super::block_kind::{self, BlockKind};
use super::block_set::BlockSet;
use super::checkpoint::Checkpoint;
use super::component_bfs::{BfsStats, ComponentBfs};
use super::movegen::{BoardMasks, Directions, UP_OR_LEFT, expand};
use super::position::BitPosition;
use super::ranking::{self, Design, DesignError};
use super::sinks;
use super::spec::{DesignSpec, Shard};
use super::symmetry::BitSymmetry;
use crate::budget::Budget;
use crate::graph::adjacency::AdjacencyLists;
use crate::graph::eccentricity::FarthestPairs;
use crate::graph::graph_bfs::GraphBfs;
use crate::hash_index::HashIndex;
use crate::limit::Limit;
use crate::lock::lock;
use crate::memory::{MemoryPool, OwnedReservation};
use crate::resources::Resources;
use crate::space::key::Key;
use crate::space::movegen::ChildLists;

/// A smaller component is cheaper to search again than to remember.
const MIN_REMEMBERED_SIZE: usize = 8;

pub struct DesignSearch {
    spec: DesignSpec,
    board: BoardMasks,
    symmetries: Vec<BitSymmetry>,
    kinds: Vec<BlockKind>,
    /// The block sets that the checkpoint did not list as finished.
    sets: Vec<BlockSet>,
    total_weight: f64,
    progress: Mutex<SharedProgress>,
    /// A copy of [`BestComponents::min_diameter`] that can be read without the lock.
    min_diameter: AtomicU32,
    /// The memory of the kinds and the sets.
    _reservation: OwnedReservation,
}

struct SharedProgress {
    best: BestComponents,
    finished: BTreeSet<String>,
    weight_left: f64,
}

impl DesignSearch {
    pub fn new(
        spec: DesignSpec,
        shard: Shard,
        Checkpoint { finished, best_components: known }: Checkpoint,
        resources: &Resources,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut reservation = resources.memory.reserve(0)?;
        let board = BoardMasks::new(spec.size, spec.metric);
        let symmetries =
            Symmetry::of(spec.size).map(|each| BitSymmetry::new(each, spec.size)).collect();
        let kinds = block_kind::kinds(&spec, &board, &resources.memory, &mut reservation, budget)?;
        let mut sets = BlockSet::for_shard(&spec, &kinds, shard, &mut reservation, budget)?;
        let bytes = reservation.bytes();
        drop(reservation);
        let _reservation = resources.memory.reserve_owned(bytes)?;
        let weight = |sets: &[BlockSet]| sets.iter().map(|set| set.weight).sum();
        let total_weight = weight(&sets);
        sets.retain(|set| finished.is_empty() || !finished.contains(&set.name(&kinds)));
        let mut best = BestComponents::new(spec.top);
        known.into_iter().for_each(|component| best.offer(component));
        let min_diameter = AtomicU32::new(best.min_diameter());
        let progress = Mutex::new(SharedProgress { best, finished, weight_left: weight(&sets) });
        Ok(Self {
            spec,
            board,
            symmetries,
            kinds,
            sets,
            total_weight,
            progress,
            min_diameter,
            _reservation,
        })
    }

    /// The hardest puzzles, in order of rank.
    pub fn run(&self, resources: &Resources, budget: &Budget) -> Result<Vec<Design>, DesignError> {
        let (mut postponed, memory) = (vec![Vec::new(); resources.threads()], &resources.memory);
        resources.run_tasks(&mut postponed, self.sets.iter(), |postponed, set| {
            match self.search(set, memory, budget) {
                Err(Limit::Memory) => postponed.push(set),
                outcome => return outcome,
            }
            Ok(())
        })?;
        // A set that ran out of memory while others were being searched is tried again alone.
        postponed.concat().into_iter().try_for_each(|set| self.search(set, memory, budget))?;
        let best = self.progress().best.all();
        ranking::ranked(&self.spec, best, resources, budget)
    }

    pub fn checkpoint(&self) -> Checkpoint {
        let progress = self.progress();
        Checkpoint { finished: progress.finished.clone(), best_components: progress.best.all() }
    }

    /// An estimate of the fraction of the work that is done, from 0 to 1.
    pub fn part_done(&self) -> f64 {
        (1.0 - self.progress().weight_left / self.total_weight.max(f64::MIN_POSITIVE))
            .clamp(0.0, 1.0)
    }

    pub fn largest_diameter(&self) -> Option<u32> {
        self.progress().best.largest_diameter()
    }

    fn progress(&self) -> MutexGuard<'_, SharedProgress> {
        lock(&self.progress)
    }

    fn search(&self, set: &BlockSet, memory: &MemoryPool, budget: &Budget) -> Result<(), Limit> {
        budget.check()?;
        let mut component_bfs = ComponentBfs::new(&self.board, self.spec.metric, memory, budget);
        let mut seen = HashIndex::new(memory, 0)?;
        sinks::for_each(set, &self.kinds, &self.board, self.spec.gaps, budget, |sink| {
            let directions = component_bfs.directions(sink);
            let is_frozen = directions == 0 && self.min_diameter.load(Relaxed) > 0;
            if is_frozen || directions & UP_OR_LEFT != 0 || seen.find(&sink.key()).is_some() {
                return Ok(());
            }
            let stats = component_bfs.search_from(sink)?;
            if stats.size >= MIN_REMEMBERED_SIZE {
                let keeps_set =
                    |symmetry: &&BitSymmetry| set.is_own_transpose || !symmetry.transposes;
                for symmetry in self.symmetries.iter().filter(keeps_set) {
                    remember(symmetry, component_bfs.potential_sinks(), &mut seen)?;
                }
            }
            self.measure(sink, &stats, memory, budget)
        })?;
        let mut progress = self.progress();
        progress.finished.insert(set.name(&self.kinds));
        progress.weight_left -= set.weight;
        Ok(())
    }

    /// Measures the component's diameter, unless the search from its sink shows that it is too
    /// small, and adds the component to the best ones if it is large enough.
    fn measure(
        &self,
        sink: BitPosition,
        &BfsStats { depth, size }: &BfsStats,
        memory: &MemoryPool,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let min_diameter = self.min_diameter.load(Relaxed);
        if 2 * depth < min_diameter || size <= min_diameter as usize {
            return Ok(());
        }
        let mut index = HashIndex::new(memory, size)?;
        index.insert(&sink.key())?;
        let moves = |parents: &[Key<2>], lists: &mut ChildLists<2>| {
            lists.refill(parents, |parent, children| {
                expand(&self.board, parent, children, &mut [0]);
            });
        };
        let graph =
            AdjacencyLists::explore(&mut index, moves, &|_| false, usize::MAX, memory, budget)?;
        drop(index);
        let mut bfs = GraphBfs::new(&graph, memory, budget)?;
        bfs.search_from(&[size as u32 - 1])?;
        let mut farthest = FarthestPairs::new(min_diameter.saturating_sub(1), 0);
        farthest.search_component(&mut bfs, |_| true, memory)?;
        if farthest.distance >= min_diameter {
            let component =
                RankedComponent { diameter: farthest.distance, tiling: self.board.tiling(sink) };
            let mut progress = self.progress();
            progress.best.offer(component);
            self.min_diameter.store(progress.best.min_diameter(), Relaxed);
        }
        Ok(())
    }
}

/// Adds the sinks of a component's image to `seen`, so that the image is not searched. If one sink
/// is there already, then so are the rest.
fn remember(
    symmetry: &BitSymmetry,
    potential_sinks: &[(BitPosition, Directions)],
    seen: &mut HashIndex<Key<2>>,
) -> Result<(), Limit> {
    for &(position, _) in
        potential_sinks.iter().filter(|(_, directions)| directions & symmetry.sink_directions == 0)
    {
        let known = seen.keys().len();
        if (seen.insert(&symmetry.image(position).key())? as usize) < known {
            break;
        }
    }
    Ok(())
}
