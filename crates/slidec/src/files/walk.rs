//! From the paths on the command line to the files that they stand for.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::paths::{failure, is_stdin};

/// A file stands for itself, and a folder for its `.slide` files, sorted. None means `.`.
pub fn find(paths: &[PathBuf]) -> Vec<io::Result<PathBuf>> {
    let mut found = Vec::new();
    for path in paths.iter().map(PathBuf::as_path).chain(paths.is_empty().then_some(Path::new(".")))
    {
        if path.is_dir() && !is_stdin(path) {
            found.extend(walk(path));
        } else {
            found.push(Ok(path.to_owned()));
        }
    }
    let mut seen = HashSet::new();
    let real = |path: &PathBuf| match is_stdin(path) {
        true => path.clone(),
        false => path.canonicalize().unwrap_or_else(|_| path.clone()),
    };
    found.retain(|path| path.as_ref().map_or(true, |path| seen.insert(real(path))));
    found
}

fn walk(folder: &Path) -> impl Iterator<Item = io::Result<PathBuf>> {
    let entries = WalkBuilder::new(folder).require_git(false).sort_by_file_name(Ord::cmp).build();
    entries.filter_map(move |entry| match entry {
        Ok(entry) => {
            let path = entry.path();
            let is_puzzle =
                path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("slide"));
            (is_puzzle && !path.is_dir())
                .then(|| Ok(path.strip_prefix(".").unwrap_or(path).to_owned()))
        }
        Err(error) => Some(Err(failure("read all of", folder, &io::Error::other(error)))),
    })
}
