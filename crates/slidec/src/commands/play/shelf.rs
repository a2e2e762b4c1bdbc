//! The file that is being played, and which of its puzzles is in hand.

use std::io;
use std::time::SystemTime;

use slide_model::{Metric, Puzzle};
use slide_syntax::printable;

use crate::files::SourceFile;
use crate::options::Selection;
use crate::output::Reporter;

/// A puzzle as its file sets it.
#[derive(Clone, PartialEq, Eq)]
pub struct Setting {
    pub name: String,
    pub puzzle: Puzzle,
    pub metric: Metric,
    /// Which puzzle of how many, from 1.
    pub place: (usize, usize),
}

pub struct Shelf<'a> {
    pub file: SourceFile,
    selection: &'a Selection,
    /// The puzzles that the selection takes, and the place among them of the one in hand.
    chosen: Vec<usize>,
    at: usize,
    stamp: Option<(SystemTime, u64)>,
}

impl<'a> Shelf<'a> {
    pub fn new(file: SourceFile, selection: &'a Selection, line: Option<u32>) -> Self {
        let document = &file.document;
        let offset =
            line.map(|line| document.lines().line(document.text(), line.saturating_sub(1)).end);
        let wanted = offset.and_then(|offset| document.puzzle_at(offset)).unwrap_or(0);
        let mut shelf = Self { file, selection, chosen: Vec::new(), at: 0, stamp: None };
        shelf.choose();
        shelf.at = shelf.chosen.iter().position(|&puzzle| puzzle == wanted).unwrap_or(0);
        shelf
    }

    fn choose(&mut self) {
        let document = &self.file.document;
        self.chosen =
            (0..document.puzzle_count()).filter(|&it| self.selection.takes(document, it)).collect();
        self.at = self.at.min(self.chosen.len().saturating_sub(1));
    }

    /// Reads the file again if it has been written, and says whether its text is another.
    pub fn reload(&mut self) -> bool {
        let metadata = std::fs::metadata(&self.file.path)
            .ok()
            .filter(|it| it.is_file() && !self.file.is_stdin());
        let stamp = metadata.and_then(|it| Some((it.modified().ok()?, it.len())));
        if stamp.is_none() || std::mem::replace(&mut self.stamp, stamp) == stamp {
            return false;
        }
        let file = SourceFile::read(self.file.path.clone()).ok();
        let Some(file) = file.filter(|file| file.document.text() != self.file.document.text())
        else {
            return false;
        };
        let old = std::mem::replace(&mut self.file, file);
        let name = self.chosen.get(self.at).map(|&puzzle| old.document.name(puzzle));
        self.choose();
        // Puzzles may have come or gone before the one in hand.
        let is_same = |&at: &usize| Some(self.file.document.name(self.chosen[at])) == name;
        let nearest = (0..self.chosen.len()).filter(is_same).min_by_key(|at| at.abs_diff(self.at));
        self.at = nearest.unwrap_or(self.at);
        true
    }

    pub fn turn(&mut self, by: isize) {
        self.at = (self.at as isize + by).rem_euclid(self.chosen.len().max(1) as isize) as usize;
    }

    /// The puzzle in hand, or why it cannot be played.
    pub fn playable(&self) -> Result<Setting, String> {
        let entry =
            self.file.document.entry(*self.chosen.get(self.at).ok_or("there is no such puzzle")?);
        let (name, metric) = (printable(&entry.name).into_owned(), entry.own_metric());
        let place = (self.at + 1, self.chosen.len());
        match entry.puzzle {
            Some(puzzle) => Ok(Setting { name, puzzle, metric, place }),
            None => {
                let of_file = self.file.document.file_diagnostics();
                Err(format!("{name}: {}", printable(slide_check::first_error(&entry, &of_file))))
            }
        }
    }

    pub fn report(&self, reporter: &mut Reporter) -> io::Result<()> {
        reporter.begin_file(&self.file)?;
        let entry = self.chosen.get(self.at).map(|&puzzle| self.file.document.entry(puzzle));
        entry.map_or(Ok(()), |it| {
            reporter.diagnostics(&self.file, Some(&it), &slide_check::static_diagnostics(&it))
        })
    }
}
