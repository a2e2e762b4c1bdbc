//! Reports diagnostics and failures, and keeps the exit code that follows from them.

use std::io;
use std::path::PathBuf;

use slide_api::{Diagnostic, Error, Puzzle, Record, RepeatFilter, Report};
use slide_syntax::printable;

use super::console::Console;
use super::content::Content;
use super::snippet::Snippets;
use super::{github, remedy, style};
use crate::files::{self, SourceFile};
use crate::status::Status;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DiagnosticFormat {
    Human,
    /// As `Human`, on standard error, for commands whose results are something else.
    HumanOnStderr,
    Concise,
    Github,
    Json,
}

impl DiagnosticFormat {
    /// Among JSON records, diagnostics are records too. They keep out of any other results.
    pub fn beside(results: Content) -> Self {
        if results == Content::Records { Self::Json } else { Self::HumanOnStderr }
    }
}

pub struct Reporter {
    pub console: Console,
    format: DiagnosticFormat,
    status: Status,
    pub errors: usize,
    pub warnings: usize,
    /// These two are for the current file.
    repeats: RepeatFilter,
    snippets: Snippets,
}

impl Reporter {
    pub fn new(console: Console, format: DiagnosticFormat) -> Self {
        Self {
            console,
            format,
            status: Status::Success,
            errors: 0,
            warnings: 0,
            repeats: RepeatFilter::default(),
            snippets: Snippets::default(),
        }
    }

    /// The files that the paths stand for. None of them may be where the output goes.
    pub fn inputs(&mut self, paths: &[PathBuf]) -> io::Result<Vec<io::Result<PathBuf>>> {
        let found = files::find(paths);
        self.console.check_destination(found.iter().flatten())?;
        if found.is_empty() {
            self.warning("found no `.slide` file")?;
        }
        Ok(found)
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// A warning that is no diagnostic of any file. It leaves the exit code alone.
    pub fn warning(&mut self, text: &str) -> io::Result<()> {
        self.console.warning(text)
    }

    /// Something that slidec could not do. The run goes on.
    pub fn failure(&mut self, error: &io::Error) -> io::Result<()> {
        self.error(Status::Failed, &error.to_string())
    }

    /// Something that the user should know, and that may well be as they meant it.
    pub fn note(&mut self, text: &str) -> io::Result<()> {
        let label = self.console.stderr_palette.paint(style::STRONG, "note:");
        self.console.print_to_stderr(&format!("{label} {}\n", printable(text)))
    }

    pub fn error(&mut self, status: Status, text: &str) -> io::Result<()> {
        self.raise(status);
        let label = self.console.stderr_palette.paint(style::ERROR, "error:");
        self.console.print_to_stderr(&format!("{label} {}\n", printable(text)))
    }

    pub fn begin_file(&mut self, file: &SourceFile) -> io::Result<()> {
        self.file_diagnostics(file, file.document.diagnostics())
    }

    /// Begins a file with these diagnostics in place of its usual ones.
    pub fn file_diagnostics(
        &mut self,
        file: &SourceFile,
        diagnostics: Vec<Diagnostic>,
    ) -> io::Result<()> {
        (self.repeats, self.snippets) = Default::default();
        self.diagnostics(file, None, diagnostics)
    }

    pub fn report(&mut self, file: &SourceFile, puzzle: &Puzzle, report: Report) -> io::Result<()> {
        if !report.complete {
            self.raise(Status::LimitReached);
            if report.diagnostics.iter().all(|diagnostic| diagnostic.code != "undecided") {
                self.note(&format!(
                    "{}: \"{}\": a limit ran out before everything was settled; \
                     `allow undecided` hides the warning, but the exit code still says so",
                    puzzle.path(),
                    puzzle.name()
                ))?;
            }
        }
        self.diagnostics(file, Some(puzzle), report.diagnostics)
    }

    /// Reports an operation that failed, after what can be said of its puzzle without a search.
    pub fn failed_operation(
        &mut self,
        file: &SourceFile,
        puzzle: &Puzzle,
        error: &Error,
    ) -> io::Result<()> {
        self.report(file, puzzle, puzzle.unsearched_report())?;
        self.puzzle_error(puzzle, error)
    }

    /// An invalid puzzle needs no message here, since it has its diagnostics.
    pub fn puzzle_error(&mut self, puzzle: &Puzzle, error: &Error) -> io::Result<()> {
        if matches!(error, Error::Invalid(_)) {
            return Ok(());
        }
        self.error(Status::Failed, &format!("{}: \"{}\": {error}", puzzle.path(), puzzle.name()))
    }

    pub fn diagnostics(
        &mut self,
        file: &SourceFile,
        puzzle: Option<&Puzzle>,
        diagnostics: Vec<Diagnostic>,
    ) -> io::Result<()> {
        for mut diagnostic in diagnostics {
            if !self.repeats.is_new(puzzle, &diagnostic) {
                continue;
            }
            if diagnostic.is_error() {
                self.errors += 1;
                self.raise(Status::FileError);
            } else {
                self.warnings += 1;
            }
            diagnostic.help = diagnostic.remedy.and_then(remedy::help).or(diagnostic.help);
            let console = &mut self.console;
            let mut snippet = |palette| self.snippets.render(&file.document, &diagnostic, palette);
            match self.format {
                DiagnosticFormat::Human => console.print(&snippet(console.palette)),
                DiagnosticFormat::HumanOnStderr => {
                    console.print_to_stderr(&snippet(console.stderr_palette))
                }
                DiagnosticFormat::Concise => console.print(&format!("{diagnostic}\n")),
                DiagnosticFormat::Github => console.print(&github::annotation(&diagnostic)),
                DiagnosticFormat::Json => console.print(&(diagnostic.to_json() + "\n")),
            }?;
        }
        Ok(())
    }

    /// Ends with no results, so an `--output` file stays as it was.
    pub fn abandon(mut self) -> Status {
        self.console.clear_status();
        self.status
    }

    /// Results that were cut short, or that a failure left empty, replace no earlier ones.
    pub fn finish(self) -> io::Result<Status> {
        let is_incomplete = self.status == Status::Interrupted
            || self.status != Status::Success && self.console.has_nothing_pending();
        if is_incomplete {
            return self.finish_incomplete();
        }
        self.console.finish().map(|()| self.status)
    }

    /// Ends with a text that holds no results, such as the headings of an empty table. After a failure,
    /// it does not replace earlier results either.
    pub fn finish_empty(mut self, text: &str) -> io::Result<Status> {
        if self.status == Status::Success || self.console.file_to_replace().is_none() {
            self.console.print(text)?;
        }
        self.finish()
    }

    /// The results go beside an existing `--output` file, and not over it.
    pub fn finish_incomplete(self) -> io::Result<Status> {
        self.console.finish_beside().map(|()| self.status)
    }
}
