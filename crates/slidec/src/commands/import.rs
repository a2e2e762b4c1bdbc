//! `slidec import`: other formats as `.slide` text.

use std::io;
use std::path::{Path, PathBuf};

use clap::{Args, ColorChoice};
use slide_api::ImportOptions;
use slide_syntax::MAX_FILE_BYTES;

use crate::files;
use crate::importing::ImportFlags;
use crate::output::{Console, Content, DiagnosticFormat, OutputFlag, Reporter};
use crate::status::Status;

#[derive(Args)]
pub struct Arguments {
    /// Files in another format, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// What to call the puzzles, which are numbered if there are several [default: the file's name]
    #[arg(long)]
    name: Option<String>,
    /// Import the good puzzles of a collection, and report each bad one
    #[arg(long)]
    skip_bad: bool,
    #[command(flatten)]
    flags: ImportFlags,
    #[command(flatten)]
    output: OutputFlag,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let console = Console::new(color, arguments.output.holding(Content::Slide, false)?);
    console.check_destination(arguments.paths.iter().chain(&arguments.flags.target_file))?;
    console.check_replaced_file(|output| {
        let has_ending = |ending| arguments.paths.iter().any(|it| it.extension() == Some(ending));
        (!Content::Slide.is_promised_by(output) && output.extension().is_some_and(has_ending))
            .then_some("looks like another file to import; after `--output`, name a file that ends in .slide")
    })?;
    let mut reporter = Reporter::new(console, DiagnosticFormat::HumanOnStderr);
    let shared = arguments.flags.options()?.skip_bad(arguments.skip_bad);
    let mut texts = Vec::new();
    for (number, path) in (1..).zip(&arguments.paths) {
        let options = shared.clone();
        let options =
            if files::is_stdin(path) { options } else { options.file_stem(&files::stem(path)) };
        let options = match &arguments.name {
            Some(name) if arguments.paths.len() > 1 => options.name(&format!("{name} {number}")),
            Some(name) => options.name(name),
            None => options,
        };
        texts.extend(arguments.convert(path, &options, &mut reporter)?);
    }
    // Part of a collection must not be written as if it were the whole, unless that was asked for.
    if texts.is_empty() || texts.len() < arguments.paths.len() && !arguments.skip_bad {
        return Ok(reporter.abandon());
    }
    let text = texts.join("\n");
    if text.len() > MAX_FILE_BYTES {
        return Err(io::Error::other("the result would pass the limit of 64 MiB; split the input"));
    }
    reporter.console.print(&text)?;
    reporter.finish()
}

impl Arguments {
    /// `None` after an error, which has then been reported.
    fn convert(
        &self,
        path: &Path,
        options: &ImportOptions,
        reporter: &mut Reporter,
    ) -> io::Result<Option<String>> {
        match files::read_bytes(path) {
            Ok(bytes) => {
                let outcome = slide_api::import(bytes, options);
                self.flags.report(&files::shown(path), outcome, reporter)
            }
            Err(error) => reporter.failure(&error).map(|()| None),
        }
    }
}
