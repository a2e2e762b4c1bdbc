//! A `.slide` file that has been read, and may be rewritten.

use std::io;
use std::path::PathBuf;

use slide_api::Document;
use slide_api::internal::syntax::MAX_FILE_BYTES;
use slide_api::internal::{DocumentExt, document_with_default_name};

use super::atomic::write_atomically;
use super::paths::{failure, is_stdin, read_bytes, shown, stem};

pub struct SourceFile {
    pub path: PathBuf,
    pub document: Document,
}

impl SourceFile {
    pub fn read(path: PathBuf) -> io::Result<Self> {
        let document = document_with_default_name(&shown(&path), &stem(&path), &read_bytes(&path)?);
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
        if read_bytes(&self.path)? != self.document.encode(self.document.text()) {
            return refuse("it has changed since it was read");
        }
        write_atomically(&self.path, &bytes)
    }
}
