//! From the paths on the command line to the files that they stand for.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use bstr::ByteSlice;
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
    found.retain(|path| path.as_ref().map_or(true, |path| seen.insert(real_path(path))));
    found
}

/// It is the same for every path that leads to one file.
pub fn real_path(path: &Path) -> PathBuf {
    let real = (!is_stdin(path)).then(|| path.canonicalize().ok());
    real.flatten().unwrap_or_else(|| path.to_owned())
}

/// The `.slide` files that Git tracks, in all of the repository around the current folder.
pub fn tracked() -> io::Result<Vec<PathBuf>> {
    let refuse =
        |why: &str| io::Error::other(format!("cannot list the tracked files: {}", why.trim()));
    let mut git = Command::new("git");
    let listed = git.args(["ls-files", "-z", "--", ":(top,icase)*.slide"]).output();
    let Output { status, stdout, stderr } = listed.map_err(|_| refuse("`git` could not be run"))?;
    if !status.success() {
        return Err(refuse(&stderr.to_str_lossy()));
    }
    let mut paths =
        Vec::from_iter(stdout.split_str("\0").map(|it| it.to_path_lossy().into_owned()));
    // A file may have been deleted but not yet staged, and one with a merge conflict is listed for each side.
    paths.dedup();
    paths.retain(|path| path.is_file());
    Ok(paths)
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
