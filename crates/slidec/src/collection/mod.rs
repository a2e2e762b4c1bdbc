//! Takes a command through the selected puzzles of many files, in order and on every core.

mod save;
mod unmatched;
mod work_folder;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use slide_api::{Limits, Puzzle, Solver};
use slide_native::BatchEvent;

use self::unmatched::UnmatchedFilters;
use crate::files::{self, SourceFile};
use crate::interrupt::interrupt_flag;
use crate::options::Selection;
use crate::output::{Console, Reporter};
use crate::status::Status;

pub use self::save::save;

pub struct Collection<'a> {
    pub paths: &'a [PathBuf],
    pub selection: &'a Selection,
    pub limits: Limits,
}

/// What a command is told, in the order of the files.
pub enum Item<R> {
    Puzzle(Puzzle, R),
    EndOfFile,
}

/// One puzzle of a file, or the file alone if none is selected.
struct Job<P> {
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
        work: impl Fn(&Solver, &Puzzle) -> R + Sync,
        report: impl FnMut(&mut Reporter, &SourceFile, Item<R>) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut files = read(reporter.inputs(self.paths)?);
        self.run_on(&mut files, reporter, work, report)
    }

    /// The same for files that have been read already, whatever the paths are.
    pub fn run_on<R: Send>(
        &self,
        files: &mut (dyn Iterator<Item = io::Result<SourceFile>> + Send),
        reporter: &mut Reporter,
        work: impl Fn(&Solver, &Puzzle) -> R + Sync,
        mut report: impl FnMut(&mut Reporter, &SourceFile, Item<R>) -> io::Result<()>,
    ) -> io::Result<()> {
        let interrupted = interrupt_flag();
        let solver = Solver::new(self.limits.clone()).with_cancel(Arc::clone(&interrupted));
        let mut read_ahead = Vec::new();
        if let Some(folder) = solver.work_folder() {
            let jobs = (&mut *files).flat_map(|file| {
                let jobs = self.jobs(file);
                let puzzles = Vec::from_iter(
                    jobs.iter().flatten().filter_map(|job| job.file.document.puzzle(job.puzzle?)),
                );
                read_ahead.extend(jobs);
                puzzles
            });
            work_folder::check(folder, jobs)?;
        }
        let jobs = read_ahead.into_iter().chain(files.flat_map(|file| self.jobs(file)));
        let run_job = |job: io::Result<Job<usize>>, solver: &Solver| {
            job.map(|Job { file, puzzle, is_first, is_last }| {
                let puzzle = puzzle.and_then(|index| file.document.puzzle(index));
                let puzzle = puzzle.map(|puzzle| (work(solver, &puzzle), puzzle));
                Job { file, puzzle, is_first, is_last }
            })
        };
        let (mut done, mut unfinished) = (0, None);
        let mut unmatched = UnmatchedFilters::new(self.selection);
        solver.run_batch(Console::shows_status(), jobs, run_job, |event| match event {
            BatchEvent::Tick => reporter.console.show_progress(done, &solver.progress()),
            BatchEvent::Done(Err(error)) => reporter.failure(&error),
            BatchEvent::Done(Ok(Job { file, puzzle, is_first, is_last })) => {
                if is_first {
                    unmatched.match_against(&file.document);
                    reporter.begin_file(&file)?;
                }
                if let Some((result, puzzle)) = puzzle {
                    done += 1;
                    report(reporter, &file, Item::Puzzle(puzzle, result))?;
                }
                unfinished = (!is_last).then(|| Arc::clone(&file));
                if is_last { report(reporter, &file, Item::EndOfFile) } else { Ok(()) }
            }
        })?;
        // What was found before a signal is still written.
        unfinished.map_or(Ok(()), |file| report(reporter, &file, Item::EndOfFile))?;

        for path in solver.table_folder().into_iter().flat_map(|folder| folder.take_damaged()) {
            let path = path.display();
            reporter.warning(&format!("the table {path} was damaged, and was not used"))?;
        }
        solver.work_folder().map_or(Ok(()), |folder| work_folder::report(folder, reporter))?;
        if interrupted.load(Relaxed) {
            reporter.raise(Status::Interrupted);
        } else {
            for message in unmatched.messages(done) {
                reporter.failure(&io::Error::other(message))?;
            }
        }
        Ok(())
    }

    fn jobs(&self, file: io::Result<SourceFile>) -> Vec<io::Result<Job<usize>>> {
        let file = match file {
            Ok(file) => Arc::new(file),
            Err(error) => return vec![Err(error)],
        };
        let selected = self.selection.indices(&file.document);
        let job = |index: usize| Job {
            file: Arc::clone(&file),
            puzzle: selected.get(index).copied(),
            is_first: index == 0,
            is_last: index + 1 >= selected.len(),
        };
        (0..selected.len().max(1)).map(job).map(Ok).collect()
    }
}

/// Reads each file when it is needed. Standard input is read at once, while Ctrl-C still ends the
/// wait for it.
fn read(paths: Vec<io::Result<PathBuf>>) -> impl Iterator<Item = io::Result<SourceFile>> + Send {
    let stdin = paths.iter().flatten().find(|path| files::is_stdin(path));
    let mut stdin = stdin.cloned().map(SourceFile::read);
    paths.into_iter().map(move |path| {
        let path = path?;
        stdin.take_if(|_| files::is_stdin(&path)).unwrap_or_else(|| SourceFile::read(path))
    })
}
