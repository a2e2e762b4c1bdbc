//! Checks `--work-dir` before a run, so that a wrong folder is not found out an hour into it, and says
//! afterwards what is left there.

use std::{fs, io};

use slide_api::Puzzle;
use slide_native::DiskWorkFolder;
use slide_syntax::printable;

use crate::output::Reporter;

pub fn report(folder: &DiskWorkFolder, reporter: &mut Reporter) -> io::Result<()> {
    let failures = folder.take_failures();
    if failures.is_empty() && !folder.unfinished().is_empty() {
        let path = folder.path().to_string_lossy();
        let note = format!(
            "note: the work so far is in {}, and the same command resumes it\n",
            printable(&path)
        );
        reporter.console.print_to_stderr(&note)?;
    }
    failures.into_iter().try_for_each(|message| reporter.failure(&io::Error::other(message)))
}

/// It fails if the folder cannot be written, or holds a proof that none of these puzzles would resume.
pub fn check(folder: &DiskWorkFolder, puzzles: impl Iterator<Item = Puzzle>) -> io::Result<()> {
    let path = folder.path();
    fs::create_dir_all(path).and_then(|()| tempfile::tempfile_in(path)).map_err(|error| {
        io::Error::other(format!("cannot use {} as a work folder: {error}", path.display()))
    })?;
    let (mut others, mut puzzles) = (folder.unfinished(), puzzles);
    while let Some(other) = others.first() {
        let Some(puzzle) = puzzles.next() else {
            return Err(io::Error::other(format!(
                "{} is an unfinished proof of another puzzle, or by another version of slidec; finish it, delete it, or choose another `--work-dir`",
                other.display()
            )));
        };
        others.retain(|other| !puzzle.model().is_ok_and(|it| folder.is_about(other, it)));
    }
    Ok(())
}
