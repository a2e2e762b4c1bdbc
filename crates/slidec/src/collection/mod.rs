//! Takes a command through the chosen puzzles of many files, in order and on every core.

mod job;
mod save;
mod unmet;

use slide_check::Entry;
use slide_native::{BatchEvent as Event, Scheduler, run_batch};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

pub use self::job::{Activity, JobHandle, to_solve};
pub use self::save::save;
use self::unmet::Unmet;
use crate::background::interrupt_flag;
use crate::files::{self, SourceFile};
use crate::options::{Limits, Selection};
use crate::output::Reporter;
use crate::status::Status;

pub struct Collection<'a> {
    pub paths: &'a [PathBuf],
    pub selection: &'a Selection,
    pub limits: &'a Limits,
}

/// What a command is told, in the order of the files.
pub enum Step<R> {
    Puzzle(R),
    EndOfFile,
}

/// One puzzle of a file, or the file alone if none is chosen.
struct Part<P> {
    file: Arc<SourceFile>,
    puzzle: Option<P>,
    is_first: bool,
    is_last: bool,
}

impl Collection<'_> {
    /// `work` runs on other threads, and `report` on this one.
    pub fn run<R: Send>(
        &self,
        reporter: &mut Reporter,
        work: impl Fn(&SourceFile, Entry, &JobHandle) -> R + Sync,
        report: impl FnMut(&mut Reporter, &SourceFile, Step<R>) -> io::Result<()>,
    ) -> io::Result<()> {
        let paths = reporter.inputs(self.paths)?;
        // Standard input is read first, while Ctrl-C still ends the wait for it.
        let mut stdin = paths
            .iter()
            .flatten()
            .find(|path| files::is_stdin(path))
            .cloned()
            .map(SourceFile::read);
        let mut read = |path: PathBuf| {
            stdin.take_if(|_| files::is_stdin(&path)).unwrap_or_else(|| SourceFile::read(path))
        };

        self.run_on(paths.into_iter().map(|path| path.and_then(&mut read)), reporter, work, report)
    }

    /// The same for files that are at hand, whatever the paths are.
    pub fn run_on<R: Send>(
        &self,
        files: impl Iterator<Item = io::Result<SourceFile>> + Send,
        reporter: &mut Reporter,
        work: impl Fn(&SourceFile, Entry, &JobHandle) -> R + Sync,
        mut report: impl FnMut(&mut Reporter, &SourceFile, Step<R>) -> io::Result<()>,
    ) -> io::Result<()> {
        let parts = files.flat_map(|file| self.parts(file));

        let interrupted = interrupt_flag()?;
        let (resources, tables) = self.limits.resources_and_tables();
        let scheduler = Scheduler::new(resources.clone(), self.limits.time());
        let activities = std::sync::Mutex::default();
        let work_on = |part: io::Result<Part<usize>>, priority| {
            let turn = &JobHandle {
                scheduler: &scheduler,
                cancel: &interrupted,
                activities: &activities,
                priority,
            };
            part.map(|Part { file, puzzle, is_first, is_last }| {
                let puzzle = puzzle.map(|puzzle| work(&file, file.document.entry(puzzle), turn));
                Part { file, puzzle, is_first, is_last }
            })
        };
        let (mut done, mut unfinished) = (0, None);
        let mut unmet = Unmet::new(self.selection);
        run_batch(resources.threads(), &interrupted, parts, work_on, |event| match event {
            Event::Tick => reporter.console.show_progress(done, &{
                activities.lock().expect("nothing panics with the lock").clone()
            }),
            Event::Done(Err(error)) => reporter.failure(&error),
            Event::Done(Ok(Part { file, puzzle, is_first, is_last })) => {
                if is_first {
                    unmet.look_in(&file.document);
                    reporter.begin_file(&file)?;
                }
                if let Some(result) = puzzle {
                    done += 1;
                    report(reporter, &file, Step::Puzzle(result))?;
                }
                unfinished = (!is_last).then(|| Arc::clone(&file));
                if is_last { report(reporter, &file, Step::EndOfFile) } else { Ok(()) }
            }
        })?;
        // What was found before Ctrl-C is still written.
        unfinished.map_or(Ok(()), |file| report(reporter, &file, Step::EndOfFile))?;

        for path in tables.take_damaged() {
            reporter
                .notice(&format!("the table {} was damaged, and was not used", path.display()))?;
        }
        if interrupted.load(Relaxed) {
            reporter.raise(Status::Interrupted);
        } else {
            for complaint in unmet.complaints(done) {
                reporter.failure(&io::Error::other(complaint))?;
            }
        }
        Ok(())
    }

    fn parts(&self, file: io::Result<SourceFile>) -> Vec<io::Result<Part<usize>>> {
        let file = match file {
            Ok(file) => Arc::new(file),
            Err(error) => return vec![Err(error)],
        };
        let all = 0..file.document.puzzle_count();
        let chosen: Vec<usize> =
            all.filter(|&puzzle| self.selection.takes(&file.document, puzzle)).collect();
        let part = |index: usize| Part {
            file: Arc::clone(&file),
            puzzle: chosen.get(index).copied(),
            is_first: index == 0,
            is_last: index + 1 >= chosen.len(),
        };
        (0..chosen.len().max(1)).map(part).map(Ok).collect()
    }
}
