//! Reads the input of a command that works on one puzzle.

use std::io;
use std::path::{Path, PathBuf};

use slide_api::{Diagnostic, Puzzle};
use slide_syntax::quoted;

use crate::files::{self, SourceFile};
use crate::options::Selection;
use crate::output::Reporter;

/// The puzzles of a file, or those of one name. The mistakes of any that is invalid are reported.
pub fn read(
    path: PathBuf,
    name: Option<&String>,
    reporter: &mut Reporter,
) -> io::Result<Vec<Puzzle>> {
    let file = SourceFile::read(path)?;
    let errors = |mut all: Vec<Diagnostic>| {
        all.retain(Diagnostic::is_error);
        all
    };
    reporter.file_diagnostics(&file, errors(file.document.diagnostics()))?;
    let selection = Selection { names: Vec::from_iter(name.cloned()), tags: Vec::new() };
    let indices = selection.indices(&file.document);
    let puzzles =
        Vec::from_iter(indices.into_iter().filter_map(|index| file.document.puzzle(index)));
    for puzzle in puzzles.iter().filter(|puzzle| !puzzle.is_valid()) {
        reporter.diagnostics(&file, Some(puzzle), errors(puzzle.diagnostics()))?;
    }
    Ok(puzzles)
}

/// The one puzzle that `read` found under this path and name.
pub fn only_one(
    mut puzzles: Vec<Puzzle>,
    path: &Path,
    name: Option<&String>,
) -> io::Result<Puzzle> {
    let problem = match (puzzles.len(), name) {
        (1, _) => return Ok(puzzles.remove(0)),
        (0, None) => "has no puzzle".to_owned(),
        (0, Some(name)) => format!("has no puzzle named {}", quoted(name)),
        (count, None) => format!("has {count} puzzles; choose one with `--puzzle NAME`"),
        (count, Some(name)) => format!("has {count} puzzles named {}", quoted(name)),
    };
    Err(io::Error::other(format!("{} {problem}", files::shown(path))))
}
