//! `--against`: the other files in which `check` looks for duplicates.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;

use clap::Args;
use slide_api::{Duplicates, Limits, Solver};
use slide_native::BatchEvent;

use crate::files::{self, SourceFile};
use crate::interrupt::interrupt_flag;
use crate::output::Reporter;

#[derive(Args)]
pub struct AgainstFlags {
    /// Also warn of a puzzle that repeats one in this file or folder, which is not checked; may be repeated
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
    /// The same for every .slide file that Git tracks
    #[arg(long)]
    against_tracked: bool,
}

impl AgainstFlags {
    /// The puzzles of the other files. One that is being checked is no other file, or it would repeat itself.
    pub fn originals(
        &self,
        checked: &[PathBuf],
        limits: &Limits,
        reporter: &mut Reporter,
    ) -> io::Result<Duplicates> {
        let (mut duplicates, mut others) = (Duplicates::default(), Vec::new());
        if !self.against.is_empty() {
            others = reporter.inputs(&self.against)?;
        }
        if self.against_tracked {
            others.extend(files::tracked()?.into_iter().map(Ok));
        }
        if others.is_empty() {
            return Ok(duplicates);
        }
        let checked = files::find(checked).into_iter().flatten();
        let checked: HashSet<PathBuf> = checked.map(|it| files::real_path(&it)).collect();
        let read = |path: io::Result<PathBuf>, _: &Solver| {
            let path = Some(path?).filter(|path| !checked.contains(&files::real_path(path)));
            let file = path.map(SourceFile::read).transpose()?;
            let puzzles = file.iter().flat_map(|file| file.document.puzzles());
            Ok(Vec::from_iter(puzzles.filter_map(|puzzle| Some((puzzle.fingerprint()?, puzzle)))))
        };
        let solver = Solver::new(limits.clone()).with_cancel(interrupt_flag());
        solver.run_batch(false, others.into_iter(), read, |event| {
            match event {
                BatchEvent::Done(Ok(puzzles)) => {
                    puzzles.iter().for_each(|(form, puzzle)| drop(duplicates.add(puzzle, *form)));
                }
                BatchEvent::Done(Err(error)) => reporter.failure(&error)?,
                BatchEvent::Tick => {}
            }
            Ok(())
        })?;
        Ok(duplicates)
    }
}
