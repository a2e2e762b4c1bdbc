//! What the commands print, and the exit code that follows from it.

pub mod analysis;
pub mod comparison;
mod console;
pub mod dot;
mod excerpt;
pub mod json;
mod lines;
pub mod listing;
mod remedy;
mod snippet;
pub mod style;
pub mod table;

use std::io;
use std::path::PathBuf;

use slide_check::describe::grouped;
use slide_check::import::LineMessage;
use slide_check::{Diagnostic, Entry, Report, SeenDiagnostics};
use slide_syntax::printable;

pub use self::console::Console;
use crate::files::{self, SourceFile};
use crate::status::Status;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DiagnosticFormat {
    Human,
    /// As `Human`, on standard error, for commands whose results are something else.
    Aside,
    Concise,
    Github,
    Json,
}

pub struct Reporter {
    pub console: Console,
    format: DiagnosticFormat,
    status: Status,
    pub errors: usize,
    pub warnings: usize,
    repeats: SeenDiagnostics,
}

impl Reporter {
    pub fn new(console: Console, format: DiagnosticFormat) -> Self {
        Self {
            console,
            format,
            status: Status::Fine,
            errors: 0,
            warnings: 0,
            repeats: SeenDiagnostics::default(),
        }
    }

    /// The files that the paths stand for. None of them may be where the output goes.
    pub fn inputs(&mut self, paths: &[PathBuf]) -> io::Result<Vec<io::Result<PathBuf>>> {
        let found = files::find(paths);
        self.console.check_destination(found.iter().flatten())?;
        if found.is_empty() {
            self.notice("found no `.slide` file")?;
        }
        Ok(found)
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Worth knowing, but no fault of any file, so it leaves the exit code alone.
    pub fn notice(&mut self, text: &str) -> io::Result<()> {
        let label = self.console.aside_palette.paint(style::WARNING, "warning:");
        self.console.aside(&format!("{label} {}\n", printable(text)))
    }

    /// Something that slidec could not do. The run goes on.
    pub fn failure(&mut self, error: &io::Error) -> io::Result<()> {
        self.error(Status::Failed, &error.to_string())
    }

    /// A mistake in a file that is not `.slide` text, and so has no diagnostics.
    pub fn fault(&mut self, text: &str) -> io::Result<()> {
        self.error(Status::Faulty, text)
    }

    pub fn error(&mut self, status: Status, text: &str) -> io::Result<()> {
        self.raise(status);
        let label = self.console.aside_palette.paint(style::ERROR, "error:");
        self.console.aside(&format!("{label} {}\n", printable(text)))
    }

    /// Says the first few, each as `source:line: message`.
    pub fn remarks(
        &mut self,
        source: &str,
        remarks: &[LineMessage],
        say: fn(&mut Self, &str) -> io::Result<()>,
    ) -> io::Result<()> {
        const MOST: usize = 20;
        for LineMessage { line, message } in remarks.iter().take(MOST) {
            say(self, &format!("{source}:{line}: {message}"))?;
        }
        match remarks.len().saturating_sub(MOST) {
            0 => Ok(()),
            more => say(self, &format!("{source}: and {} more", grouped(more))),
        }
    }

    /// Why what was asked for does not suit this puzzle, if it does not.
    pub fn refusal(
        &mut self,
        file: &SourceFile,
        entry: &Entry,
        why: Option<String>,
    ) -> io::Result<()> {
        why.map_or(Ok(()), |why| {
            self.error(Status::Failed, &format!("{}: \"{}\": {why}", file.name, entry.name))
        })
    }

    pub fn report(&mut self, file: &SourceFile, entry: &Entry, report: &Report) -> io::Result<()> {
        if report.unsettled {
            self.raise(Status::Unsettled);
        }
        self.diagnostics(file, Some(entry), &report.diagnostics)
    }

    pub fn begin_file(&mut self, file: &SourceFile) -> io::Result<()> {
        self.repeats = SeenDiagnostics::default();
        self.diagnostics(file, None, &file.document.file_diagnostics())
    }

    pub fn diagnostics(
        &mut self,
        file: &SourceFile,
        entry: Option<&Entry>,
        diagnostics: &[Diagnostic],
    ) -> io::Result<()> {
        for diagnostic in diagnostics {
            if !self.repeats.is_new(entry, diagnostic) {
                continue;
            }
            if diagnostic.is_error() {
                self.errors += 1;
                self.raise(Status::Faulty);
            } else {
                self.warnings += 1;
            }
            let help = diagnostic.remedy.and_then(remedy::help).or(diagnostic.help.clone());
            let diagnostic = &Diagnostic { help, ..diagnostic.clone() };
            let console = &mut self.console;
            match self.format {
                DiagnosticFormat::Human => {
                    console.print(&snippet::render(file, diagnostic, console.palette))
                }
                DiagnosticFormat::Aside => {
                    console.aside(&snippet::render(file, diagnostic, console.aside_palette))
                }
                DiagnosticFormat::Concise => console.print(&lines::concise(file, diagnostic)),
                DiagnosticFormat::Github => console.print(&lines::github(file, diagnostic)),
                DiagnosticFormat::Json => console.print(&json::diagnostic(file, entry, diagnostic)),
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
    pub fn finish(mut self) -> io::Result<Status> {
        let is_lacking = self.status == Status::Interrupted
            || self.status != Status::Fine && self.console.has_nothing_pending();
        if let Some(file) = self.console.file_to_replace().filter(|_| is_lacking) {
            self.notice(&format!("{} is left as it was", file.display()))?;
            return Ok(self.abandon());
        }
        self.console.finish().map(|()| self.status)
    }
}
