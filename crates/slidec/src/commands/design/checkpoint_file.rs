//! The file in which a search is saved.

use std::io;
use std::path::Path;

use slide_api::internal::design::{Checkpoint, DesignSpec, Shard, checkpoint};

use crate::files;

pub struct CheckpointFile<'a> {
    pub path: &'a Path,
    pub spec: DesignSpec,
    pub shard: Shard,
}

impl CheckpointFile<'_> {
    /// A missing file is a search not yet begun. Any other file is never overwritten unread.
    pub fn load(&self) -> io::Result<Checkpoint> {
        let bytes = match std::fs::read(self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read.map_err(|error| files::failure("read", self.path, &error))?,
        };
        checkpoint::read(&bytes, &self.spec, self.shard).map_err(|problem| self.error(&problem))
    }

    pub fn save(&self, state: &Checkpoint) -> io::Result<()> {
        let text = checkpoint::write(state, &self.spec, self.shard);
        files::write_atomically(self.path, text.as_bytes())
    }

    pub fn error(&self, problem: &str) -> io::Error {
        let path = self.path.display();
        io::Error::other(format!("{path} {problem}; remove it, or name another file"))
    }
}
