//! The file that is being played, and which of its puzzles is the current one.

use std::io;
use std::time::SystemTime;

use slide_api::{Error, Puzzle};
use slide_syntax::printable;

use crate::files::SourceFile;
use crate::options::Selection;
use crate::output::Reporter;

/// A valid puzzle of the file.
pub struct CurrentPuzzle {
    pub puzzle: Puzzle,
    /// Which of the selected puzzles it is, from 1, and how many there are.
    pub number: (usize, usize),
}

pub struct PuzzleFile<'a> {
    pub file: SourceFile,
    selection: &'a Selection,
    /// The indices of the selected puzzles.
    selected: Vec<usize>,
    /// An index into those.
    current: usize,
    /// When the file was last written and how long it was, as of the last look.
    last_seen: Option<(SystemTime, u64)>,
}

impl<'a> PuzzleFile<'a> {
    pub fn new(file: SourceFile, selection: &'a Selection, line: Option<u32>) -> Self {
        let wanted = line.and_then(|line| file.document.puzzle_on_line(line)).unwrap_or(0);
        let selected = selection.indices(&file.document);
        let current = selected.iter().position(|&puzzle| puzzle == wanted).unwrap_or(0);
        Self { file, selection, selected, current, last_seen: None }
    }

    /// Reads the file again if it has been written, and returns whether its text has changed.
    pub fn reload(&mut self) -> bool {
        let metadata = std::fs::metadata(&self.file.path)
            .ok()
            .filter(|it| it.is_file() && !self.file.is_stdin());
        let seen = metadata.and_then(|it| Some((it.modified().ok()?, it.len())));
        if seen.is_none() || std::mem::replace(&mut self.last_seen, seen) == seen {
            return false;
        }
        let file = SourceFile::read(self.file.path.clone()).ok();
        let Some(file) = file.filter(|file| file.document.text() != self.file.document.text())
        else {
            return false;
        };
        let old = std::mem::replace(&mut self.file, file);
        let name = self.selected.get(self.current).map(|&puzzle| old.document.puzzle_name(puzzle));
        self.selected = self.selection.indices(&self.file.document);
        // Puzzles may have been added or removed before the current one.
        let has_name =
            |&at: &usize| Some(self.file.document.puzzle_name(self.selected[at])) == name;
        let nearest =
            (0..self.selected.len()).filter(has_name).min_by_key(|at| at.abs_diff(self.current));
        self.current = nearest.unwrap_or(self.current.min(self.selected.len().saturating_sub(1)));
        true
    }

    /// Goes to a later or an earlier puzzle, wrapping round at the ends.
    pub fn advance(&mut self, by: isize) {
        let count = self.selected.len().max(1) as isize;
        self.current = (self.current as isize + by).rem_euclid(count) as usize;
    }

    /// The current puzzle, or why it cannot be played.
    pub fn current(&self) -> Result<CurrentPuzzle, String> {
        let puzzle = self.puzzle().ok_or("there is no such puzzle")?;
        if let Err(Error::Invalid(errors)) = puzzle.model() {
            let message = errors.first().map_or("", |error| &error.message);
            return Err(printable(&format!("{}: {message}", puzzle.name())).into_owned());
        }
        Ok(CurrentPuzzle { puzzle, number: (self.current + 1, self.selected.len()) })
    }

    pub fn report_diagnostics(&self, reporter: &mut Reporter) -> io::Result<()> {
        reporter.begin_file(&self.file)?;
        self.puzzle().map_or(Ok(()), |puzzle| {
            reporter.diagnostics(&self.file, Some(&puzzle), puzzle.diagnostics())
        })
    }

    fn puzzle(&self) -> Option<Puzzle> {
        self.file.document.puzzle(*self.selected.get(self.current)?)
    }
}
