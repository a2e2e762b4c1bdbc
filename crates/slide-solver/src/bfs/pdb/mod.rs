//! Pattern databases for block puzzles (Culberson and Schaeffer): the distances to the target in an
//! [abstraction](crate::space::abstraction), which are lower bounds on those in the puzzle.

mod build;
mod hasher;
mod table;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use self::build::Database;
use self::hasher::Hasher;
pub use self::table::MAX_DISTANCE;
use self::table::{BATCH, DistanceHashes};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::lock::lock;
use crate::resources::Resources;
use crate::space::abstraction::{Abstraction, Signature};
use crate::space::key::Key;
use crate::space::layout::Layout;
use crate::space::place::NOWHERE;

/// The estimate of an abstraction's size may be low, and a small table costs nothing.
const MIN_STATES: u64 = 200_000;
const MAX_RECENT: usize = 4;
/// The tables take at most one part in so many of the memory. Building one takes about as much again.
const PARTS_OF_MEMORY: usize = 3;

/// The databases that were built last. Puzzles with the same board and blocks come in runs.
#[derive(Default)]
pub struct RecentDatabases {
    /// The newest is last.
    databases: Mutex<Vec<Arc<Database>>>,
    uses: AtomicU64,
}

impl RecentDatabases {
    /// How many times a database has been asked for.
    pub fn uses(&self) -> u64 {
        self.uses.load(Relaxed)
    }

    /// Returns whether there were any.
    pub fn release(&self) -> bool {
        !std::mem::take(&mut *lock(&self.databases)).is_empty()
    }

    fn find(&self, signature: &Signature) -> Option<Arc<Database>> {
        self.uses.fetch_add(1, Relaxed);
        lock(&self.databases).iter().find(|it| it.signature == *signature).cloned()
    }

    /// Drops the oldest until the others take at most this much.
    fn trim(&self, max_bytes: usize) {
        let mut databases = lock(&self.databases);
        while databases.len() >= MAX_RECENT
            || databases.iter().map(|it| it.distances.bytes()).sum::<usize>() > max_bytes
        {
            databases.remove(0);
        }
    }
}

/// A pattern database, as one puzzle reads it. It is admissible, but not quite consistent.
pub struct PatternBound {
    database: Arc<Database>,
    hasher: Hasher,
}

impl PatternBound {
    /// `states` is about how many the abstraction has.
    pub fn new(
        layout: &Layout,
        abstraction: &Abstraction,
        states: u64,
        resources: &Resources,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let ((signature, numbers), recent) =
            (abstraction.signature(), resources.cache::<RecentDatabases>());
        let database = match recent.find(&signature) {
            Some(database) => database,
            None => {
                let max_bytes = resources.memory_bytes() / PARTS_OF_MEMORY;
                let bytes = DistanceHashes::bytes_for(states.max(MIN_STATES));
                let bytes = bytes.min(max_bytes as u64) as usize;
                recent.trim(max_bytes - bytes);
                let distances = DistanceHashes::new(bytes, &resources.memory)?;
                let database = Arc::new(match abstraction.layout.packing.words() {
                    1 => build::build::<1>(abstraction, distances, resources, budget)?,
                    2 => build::build::<2>(abstraction, distances, resources, budget)?,
                    _ => return Err(Limit::Work),
                });
                lock(&recent.databases).push(Arc::clone(&database));
                database
            }
        };
        let hasher = Hasher::new(layout, &database.words, |place| {
            let place = abstraction.places[place as usize];
            numbers.get(place as usize).copied().unwrap_or(NOWHERE)
        });
        Ok(Self { database, hasher })
    }

    /// Calls `visit` with each key and its bound, which holds only for a state that is no goal.
    #[inline]
    pub fn for_each<const N: usize>(&self, keys: &[Key<N>], mut visit: impl FnMut(&Key<N>, u32)) {
        let (distances, mut hashes) = (&self.database.distances, Vec::with_capacity(BATCH));
        for batch in keys.chunks(BATCH) {
            self.hasher.hash_all(batch, &mut hashes);
            distances.prefetch(&hashes);
            batch.iter().zip(&hashes).for_each(|(key, &hash)| visit(key, distances.get(hash)));
        }
    }
}
