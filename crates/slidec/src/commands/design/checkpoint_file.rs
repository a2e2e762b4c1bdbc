//! The file in which a search is saved.

use std::path::PathBuf;
use std::{fs, io};

use slide_design::{Checkpoint, DesignSpec, Shard, checkpoint};
use slide_native::machine::cache_folder;

use crate::files;

pub struct CheckpointFile {
    path: PathBuf,
    /// The user's own file is never overwritten unread, nor removed.
    is_named_by_user: bool,
    spec: DesignSpec,
    shard: Shard,
}

impl CheckpointFile {
    /// Without a path, it is this search's file in the cache folder. `None` if there is no such folder.
    pub fn new(path: Option<&PathBuf>, spec: DesignSpec, shard: Shard) -> Option<Self> {
        let (DesignSpec { size, gaps, top, metric, shapes }, Shard { number, of }) = (spec, shard);
        let (rows, columns, shapes) = (size.rows, size.columns, shapes.name());
        let name = format!("{rows}x{columns}-{shapes}-{metric}-gaps{gaps}-top{top}-{number}of{of}");
        let is_named_by_user = path.is_some();
        let path = path.cloned().or_else(|| Some(cache_folder()?.join("design").join(name)))?;
        Some(Self { path, is_named_by_user, spec, shard })
    }

    /// A missing file is a search not yet begun, and so is a damaged one in the cache.
    pub fn load(&self) -> io::Result<Checkpoint> {
        let saved = match fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Checkpoint::default()),
            Err(error) => Err(files::failure("read", &self.path, &error)),
            Ok(bytes) => {
                checkpoint::read(&bytes, &self.spec, self.shard).map_err(|why| self.error(&why))
            }
        };
        if self.is_named_by_user { saved } else { Ok(saved.unwrap_or_default()) }
    }

    pub fn save(&self, state: &Checkpoint) -> io::Result<()> {
        if let Some(folder) = self.path.parent().filter(|_| !self.is_named_by_user) {
            fs::create_dir_all(folder).map_err(|error| files::failure("write", folder, &error))?;
        }
        let text = checkpoint::write(state, &self.spec, self.shard);
        files::write_atomically(&self.path, text.as_bytes())
    }

    /// Removes a file in the cache, once the designs have reached the user.
    pub fn discard(&self) {
        if !self.is_named_by_user {
            let _ = fs::remove_file(&self.path);
        }
    }

    pub fn error(&self, problem: &str) -> io::Error {
        let path = self.path.display();
        io::Error::other(format!("{path} {problem}; remove it, or name another file"))
    }
}
