//! A `.slide` file that has been read, and may be rewritten.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use same_file::Handle;
use slide_api::Document;
use slide_syntax::MAX_FILE_BYTES;

use super::atomic::write_atomically;
use super::paths::{failure, is_stdin, read_bytes, shown, stem};

pub struct SourceFile {
    pub path: PathBuf,
    pub document: Document,
}

impl SourceFile {
    pub fn read(path: PathBuf) -> io::Result<Self> {
        let document =
            Document::with_default_name(&shown(&path), &stem(&path), &read_bytes(&path)?);
        Ok(Self { path, document })
    }

    /// Text from the command line, which is treated as standard input is.
    pub fn from_argument(name: &str, text: &str) -> Self {
        Self { path: "-".into(), document: Document::new(name, text) }
    }

    pub fn is_stdin(&self) -> bool {
        is_stdin(&self.path)
    }

    /// Replaces the file, unless someone else has changed it since it was read.
    pub fn rewrite(&self, text: &str) -> io::Result<()> {
        let refuse = |why: &str| Err(failure("write", &self.path, &io::Error::other(why)));
        let bytes = self.document.encode(text);
        if bytes.len() > MAX_FILE_BYTES {
            return refuse("it would grow past the limit of 64 MiB");
        }
        let cannot_write = |error| failure("write", &self.path, &error);
        let mut handle = File::options()
            .read(true)
            .write(true)
            .open(&self.path)
            .and_then(Handle::from_file)
            .map_err(cannot_write)?;
        // The lock is held until the file is replaced, so that of two runs the second sees what the
        // first wrote. A file system without locks still gets the comparison.
        let _ = handle.as_file().lock();
        let mut current = Vec::new();
        handle.as_file_mut().read_to_end(&mut current).map_err(cannot_write)?;
        let is_replaced = Handle::from_path(&self.path).map_err(cannot_write)? != handle;
        if is_replaced || current != self.document.encode(self.document.text()) {
            return refuse("it has changed since it was read; run the command again");
        }
        // Not every file system on Windows can replace a file that is still open.
        #[cfg(windows)]
        drop(handle);
        write_atomically(&self.path, &bytes)
    }
}
