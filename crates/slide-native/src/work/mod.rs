//! The work folder, in which proofs keep their layers. Each has a subfolder that is named for its puzzle
//! and its question, and nothing else in the folder is touched.

mod chunks;
mod search_folder;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use slide_model::Puzzle;
use slide_solver::{Limit, SearchFiles, SearchId, WorkFolder, lock};
use xxhash_rust::xxh3::xxh3_128;

use self::search_folder::{LockedFolder, SearchFolder};

const PREFIX: &str = "slidec-proof-";

pub struct DiskWorkFolder {
    path: PathBuf,
    /// Another build may pack its states in another way, so it must not take up these files.
    build: &'static str,
    failures: Arc<Mutex<Vec<String>>>,
}

impl DiskWorkFolder {
    /// The folder is made when a proof needs it.
    pub fn new(path: PathBuf, build: &'static str) -> Self {
        Self { path, build, failures: Arc::default() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The subfolders of the proofs that have not ended.
    pub fn unfinished(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        let ours = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX));
        ours.map(|entry| entry.path()).collect()
    }

    pub fn is_about(&self, subfolder: &Path, puzzle: &Puzzle) -> bool {
        let name = subfolder.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(&self.prefix_for(SearchId::new(puzzle, ())))
    }

    /// Deletes the files of a proof that is no longer needed, unless another process is using them.
    pub fn discard(&self, search: SearchId) {
        let folder = self.subfolder(search);
        if folder.path.is_dir()
            && let Ok(locked) = LockedFolder::open(folder.clone())
        {
            let _ = folder.checked(locked.delete());
        }
    }

    /// Why proofs have stopped with [`Limit::Disk`] since the last call.
    pub fn take_failures(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.failures))
    }

    fn prefix_for(&self, search: SearchId) -> String {
        let hash = xxh3_128(&[&search.puzzle.to_le_bytes(), self.build.as_bytes()].concat());
        format!("{PREFIX}{hash:032x}-")
    }

    fn subfolder(&self, search: SearchId) -> SearchFolder {
        let name = format!("{}{:016x}", self.prefix_for(search), search.question);
        SearchFolder { path: self.path.join(name), failures: Arc::clone(&self.failures) }
    }
}

impl WorkFolder for DiskWorkFolder {
    fn open(&self, search: SearchId) -> Result<Box<dyn SearchFiles>, Limit> {
        let folder = self.subfolder(search);
        Ok(Box::new(folder.checked(LockedFolder::open(folder.clone()))?))
    }
}
