//! `slidec fmt`: the one canonical layout.

use std::io;
use std::path::PathBuf;

use clap::{Args, ColorChoice};
use slide_api::Error;
use slide_syntax::{DiffLine, LineDiff, printable};

use crate::files::SourceFile;
use crate::output::style::{self, Palette};
use crate::output::{Console, Destination, DiagnosticFormat, Reporter};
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
    let mut reporter =
        Reporter::new(Console::new(color, Destination::default()), DiagnosticFormat::HumanOnStderr);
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
    let mut text = palette.paint(style::STRONG, &format!("--- {name}\n+++ {name}")) + "\n";
    for line in LineDiff::new(old, new).unified() {
        let (sign, style, line) = match line {
            DiffLine::Header(header) => {
                text += &(palette.paint(style::FAINT, &header) + "\n");
                continue;
            }
            DiffLine::Context(line) => (' ', anstyle::Style::new(), line),
            DiffLine::Removed(line) => ('-', style::REMOVED, line),
            DiffLine::Added(line) => ('+', style::ADDED, line),
        };
        let content = line.trim_end_matches(['\r', '\n']);
        let parts: Vec<_> = content.split('\t').map(printable).collect();
        text += &palette.paint(style, &format!("{sign}{}", parts.join("\t")));
        text += if content == line { "\n\\ No newline at end of file\n" } else { "\n" };
    }
    text
}
