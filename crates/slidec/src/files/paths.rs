//! Paths as the command line takes them, where `-` is standard input.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use same_file::Handle;
use slide_syntax::MAX_FILE_BYTES;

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

/// The path, and then each path that a symbolic link leads to. The last may not exist.
pub fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MAX_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS)
}

/// The number of the open descriptor that a path such as `/dev/stdout` stands for.
pub fn descriptor(path: &Path) -> Option<u32> {
    link_chain(path).find_map(|path| {
        let folder = path.parent()?.canonicalize().ok()?;
        let is_listing =
            folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"));
        path.file_name()?.to_str()?.parse().ok().filter(|_| is_listing)
    })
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
