//! `slidec fmt`: the one canonical layout.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ColorChoice};
use similar::{ChangeTag, TextDiff};
use slide_api::Error;
use slide_api::internal::DocumentExt;
use slide_api::internal::text::printable;

use crate::files::SourceFile;
use crate::output::style::{self, Palette};
use crate::output::{Console, DiagnosticFormat, Reporter};
use crate::status::Status;

#[derive(Args)]
pub struct Arguments {
    /// Files, folders to search for *.slide, or - for standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing; name the files that would change, and exit with 1 if any would
    #[arg(long)]
    check: bool,
    /// As --check, and show the changes
    #[arg(long)]
    diff: bool,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let mut reporter = Reporter::new(Console::new(color, None), DiagnosticFormat::HumanOnStderr);
    for path in reporter.inputs(&arguments.paths)? {
        match path.and_then(SourceFile::read) {
            Ok(file) => arguments.format_file(&mut reporter, &file)?,
            Err(error) => reporter.failure(&error)?,
        }
    }
    reporter.finish()
}

impl Arguments {
    fn format_file(&self, reporter: &mut Reporter, file: &SourceFile) -> io::Result<()> {
        let (text, name) = (file.document.text(), printable(file.document.path()));
        let formatted = match file.document.format() {
            Ok(formatted) => formatted,
            Err(Error::Invalid(errors)) => return reporter.file_diagnostics(file, errors),
            Err(error) => return Err(io::Error::other(error)),
        };
        let is_dry_run = self.check || self.diff;
        if file.is_stdin() && !is_dry_run {
            reporter.console.print_bytes(&file.document.encode(&formatted))
        } else if formatted == text {
            Ok(())
        } else if is_dry_run {
            reporter.raise(Status::FileError);
            let report = match self.diff {
                true => diff(&name, text, &formatted, reporter.console.palette),
                false => format!("would reformat {name}\n"),
            };
            reporter.console.print(&report)
        } else {
            match file.rewrite(&formatted) {
                Ok(()) => reporter.console.print(&format!("reformatted {name}\n")),
                Err(error) => reporter.failure(&error),
            }
        }
    }
}

fn diff(name: &str, old: &str, new: &str, palette: Palette) -> String {
    /// After this the diff is still right, though no longer the shortest.
    const PATIENCE: Duration = Duration::from_secs(2);
    let changes = TextDiff::configure().timeout(PATIENCE).diff_lines(old, new);
    let mut text = palette.paint(style::STRONG, &format!("--- {name}\n+++ {name}")) + "\n";
    for hunk in changes.unified_diff().iter_hunks() {
        text += &(palette.paint(style::FAINT, &hunk.header().to_string()) + "\n");
        for change in hunk.iter_changes() {
            let style = match change.tag() {
                ChangeTag::Insert => style::ADDED,
                ChangeTag::Delete => style::REMOVED,
                ChangeTag::Equal => anstyle::Style::new(),
            };
            let parts = change.value().trim_end_matches(['\r', '\n']).split('\t').map(printable);
            text += &palette
                .paint(style, &format!("{}{}", change.tag(), parts.collect::<Vec<_>>().join("\t")));
            text +=
                if change.missing_newline() { "\n\\ No newline at end of file\n" } else { "\n" };
        }
    }
    text
}
