//! What a host provides so that a proof can keep its layers on disk, and be resumed.
//!
//! Whatever goes wrong is [`Limit::Disk`], and the host keeps the cause.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};
use slide_model::Puzzle;

use crate::limit::Limit;

pub trait WorkFolder: Send + Sync {
    /// The files of this search, which nobody else may use meanwhile.
    fn open(&self, search: SearchId) -> Result<Box<dyn SearchFiles>, Limit>;
}

/// The files of one search.
pub trait SearchFiles: Sync {
    fn checkpoint(&self) -> Result<Option<Checkpoint>, Limit>;

    /// After a crash, the checkpoint is either this one or the last.
    fn save(&self, checkpoint: &Checkpoint) -> Result<(), Limit>;

    /// A new file, which is deleted when it is dropped unless it has been kept.
    fn create(&self) -> Result<Box<dyn ChunkFile>, Limit>;

    fn open(&self, name: &str) -> Result<Box<dyn ChunkFile>, Limit>;

    fn remove(&self, name: &str);
}

/// A file of chunks of numbers, in which small numbers take less room.
pub trait ChunkFile: Send + Sync {
    /// Returns the chunk's address.
    fn append(&self, chunk: &[u64]) -> Result<u64, Limit>;

    /// Exactly what was appended there.
    fn read(&self, address: u64) -> Result<Vec<u64>, Limit>;

    /// Makes the file outlast a crash, under this name.
    fn keep_as(&mut self, name: &str) -> Result<(), Limit>;
}

/// How far a search had come when its last layer was complete.
#[derive(Default, Serialize, Deserialize)]
pub struct Checkpoint {
    /// For each direction, the address of each layer's index, and the number of states in all layers.
    pub(crate) sides: Vec<(Vec<u64>, u64)>,
    pub(crate) at_least: u32,
    pub(crate) upper: Option<u32>,
}

/// Tells searches apart, within one build of the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchId {
    pub puzzle: u128,
    pub question: u64,
}

impl SearchId {
    pub fn new(puzzle: &Puzzle, question: impl Hash) -> Self {
        let hash = |value: &dyn Fn(&mut DefaultHasher)| {
            let mut hasher = DefaultHasher::new();
            value(&mut hasher);
            hasher.finish()
        };
        let key = puzzle.key();
        let [high, low] = [0_u8, 1].map(|half| hash(&|hasher| (half, &key).hash(hasher)));
        Self {
            puzzle: u128::from(high) << 64 | u128::from(low),
            question: hash(&|hasher| question.hash(hasher)),
        }
    }
}
