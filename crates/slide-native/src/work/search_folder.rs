//! The subfolder of one proof, which is locked while the proof runs.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use slide_solver::{Checkpoint, ChunkFile, Limit, SearchFiles, lock};

use super::chunks::{DRAFT_PREFIX, DiskChunkFile};

const CHECKPOINT: &str = "checkpoint";

/// Keeps the causes of failures, of which the solver is told only that they happened.
#[derive(Clone)]
pub struct SearchFolder {
    pub path: PathBuf,
    pub failures: Arc<Mutex<Vec<String>>>,
}

impl SearchFolder {
    pub fn checked<T>(&self, outcome: io::Result<T>) -> Result<T, Limit> {
        outcome.map_err(|error| {
            let path = self.path.display();
            let message = match error.kind() {
                ErrorKind::StorageFull => format!(
                    "the disk of {path} is nearly full; make room, and the same command goes on"
                ),
                ErrorKind::InvalidData | ErrorKind::UnexpectedEof | ErrorKind::NotFound => {
                    format!("the proof in {path} is damaged; delete that folder to start again")
                }
                ErrorKind::WouldBlock => format!("another process is using {path}"),
                _ => format!("cannot use {path}: {error}"),
            };
            let mut failures = lock(&self.failures);
            if !failures.contains(&message) {
                failures.push(message);
            }
            Limit::Disk
        })
    }
}

pub struct LockedFolder {
    folder: SearchFolder,
    _lock: File,
}

impl LockedFolder {
    /// It deletes the drafts that a crash has left.
    pub fn open(folder: SearchFolder) -> io::Result<Self> {
        fs::create_dir_all(&folder.path)?;
        let lock = File::create(folder.path.join("lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => ErrorKind::WouldBlock.into(),
            TryLockError::Error(error) => error,
        })?;
        for entry in fs::read_dir(&folder.path)? {
            let entry = entry?;
            if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX) {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(Self { folder, _lock: lock })
    }

    /// The checkpoint goes first, so that a crash never leaves one without its layers.
    pub fn delete(self) -> io::Result<()> {
        self.remove(CHECKPOINT);
        let Self { folder, _lock: lock } = self;
        drop(lock);
        fs::remove_dir_all(folder.path)
    }

    fn path(&self) -> &Path {
        &self.folder.path
    }

    fn file(&self, chunks: io::Result<DiskChunkFile>) -> Result<Box<dyn ChunkFile>, Limit> {
        Ok(Box::new(FileInFolder {
            chunks: self.folder.checked(chunks)?,
            folder: self.folder.clone(),
        }))
    }
}

impl SearchFiles for LockedFolder {
    fn checkpoint(&self) -> Result<Option<Checkpoint>, Limit> {
        match DiskChunkFile::open(&self.path().join(CHECKPOINT)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            file => self.folder.checked(file.and_then(|file| file.read(0))).map(Some),
        }
    }

    fn save(&self, checkpoint: &Checkpoint) -> Result<(), Limit> {
        self.folder.checked(DiskChunkFile::create(self.path()).and_then(|mut file| {
            file.append(checkpoint)?;
            file.keep_as(&self.path().join(CHECKPOINT))
        }))
    }

    fn create(&self) -> Result<Box<dyn ChunkFile>, Limit> {
        self.file(DiskChunkFile::create(self.path()))
    }

    fn open(&self, name: &str) -> Result<Box<dyn ChunkFile>, Limit> {
        self.file(DiskChunkFile::open(&self.path().join(name)))
    }

    /// A file that cannot be removed now goes with the folder.
    fn remove(&self, name: &str) {
        let _ = fs::remove_file(self.path().join(name));
    }
}

struct FileInFolder {
    chunks: DiskChunkFile,
    folder: SearchFolder,
}

impl ChunkFile for FileInFolder {
    fn append(&self, chunk: &[u64]) -> Result<u64, Limit> {
        self.folder.checked(self.chunks.append(chunk))
    }

    fn read(&self, address: u64) -> Result<Vec<u64>, Limit> {
        self.folder.checked(self.chunks.read(address))
    }

    fn keep_as(&mut self, name: &str) -> Result<(), Limit> {
        self.folder.checked(self.chunks.keep_as(&self.folder.path.join(name)))
    }
}
