//! Finding, reading and rewriting files.

mod atomic;
mod walk;

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use same_file::Handle;
use slide_check::Document;
use slide_syntax::{Encoding, MAX_FILE_BYTES, decode};

pub use self::atomic::{survive_size_limit, try_writing, write_atomically};
pub use self::walk::find;

pub struct SourceFile {
    pub path: PathBuf,
    /// The path as reports show it.
    pub name: String,
    pub document: Document,
    encoding: Encoding,
}

impl SourceFile {
    pub fn read(path: PathBuf) -> io::Result<Self> {
        let bytes = read_bytes(&path)?;
        let (name, stem) = (shown(&path), stem(&path));
        let (document, encoding) = match decode(&bytes) {
            Ok((text, encoding)) => (Document::new(text, &stem), encoding),
            Err(error) => (Document::undecodable(&error), Encoding::default()),
        };
        Ok(Self { path, name, document, encoding })
    }

    /// Text from the command line, which is treated as standard input is.
    pub fn given(name: &str, text: String) -> Self {
        let (document, encoding) = (Document::new(text, name), Encoding::default());
        Self { path: "-".into(), name: name.to_owned(), document, encoding }
    }

    pub fn is_stdin(&self) -> bool {
        is_stdin(&self.path)
    }

    /// The text in this file's encoding.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        self.encoding.encode(text)
    }

    /// Replaces the file, unless someone else has changed it since it was read.
    pub fn rewrite(&self, text: &str) -> io::Result<()> {
        let refuse = |why: &str| Err(failure("write", &self.path, &io::Error::other(why)));
        let bytes = self.encode(text);
        if bytes.len() > MAX_FILE_BYTES {
            return refuse("it would grow past the limit of 64 MiB");
        }
        if read_bytes(&self.path)? != self.encode(self.document.text()) {
            return refuse("it has changed since it was read");
        }
        write_atomically(&self.path, &bytes)
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether the input is this regular file, by any name or as standard input.
pub fn is_read_from(input: &Path, file: &Path) -> bool {
    // To open a named pipe would disturb it.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let source = || if is_stdin(input) { Handle::stdin().ok() } else { open(input) };
    open(file).is_some_and(|file| source() == Some(file))
}

/// The path as reports show it.
pub fn shown(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

/// What a puzzle with no name of its own is called.
pub fn stem(path: &Path) -> String {
    let stem = if is_stdin(path) { Some("stdin".as_ref()) } else { path.file_stem() };
    stem.unwrap_or_default().to_string_lossy().into_owned()
}

/// At most one byte more than a file may have, which is enough to refuse it.
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut read =
        |source: &mut dyn Read| source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
    let outcome = match is_stdin(path) {
        true => read(&mut io::stdin().lock()),
        false => fs::File::open(path).and_then(|mut file| read(&mut file)),
    };
    outcome.map(|_| bytes).map_err(|error| failure("read", path, &error))
}

/// An error that names the file, without the number that the system adds.
pub fn failure(verb: &str, path: &Path, error: &io::Error) -> io::Error {
    let cause = error.to_string();
    let cause = cause.split(" (os error").next().unwrap_or_default();
    io::Error::other(format!("cannot {verb} {}: {cause}", path.display()))
}
