//! `slidec check`: diagnostics, verdicts and optimal counts.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueEnum};
use slide_api::{CheckOptions, Diagnostic, Puzzle, Record, Report, Solver, Verdict};
use slide_syntax::{counted, grouped, printable, truncated};

use crate::against::AgainstFlags;
use crate::collection::{Collection, Item, save};
use crate::files::{self, SourceFile};
use crate::options::{LimitFlags, ProofFlag, Selection, WorkFolderFlag};
use crate::output::style::{self, Palette};
use crate::output::{Console, Content, DiagnosticFormat, OutputFlag, OutputFormat, Reporter};
use crate::status::Status;

#[derive(Args)]
pub struct Arguments {
    /// Files, folders to search for *.slide, or - for standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also count the states that can be reached from each start
    #[arg(long)]
    stats: bool,
    /// Leave out the puzzles that have no error and no warning, and prove only what is claimed
    #[arg(long, short)]
    quiet: bool,
    /// Exit with 1 if there is a warning
    #[arg(long)]
    deny_warnings: bool,
    /// Exit with 1 if a puzzle repeats another
    #[arg(long)]
    deny_duplicates: bool,
    #[command(flatten)]
    against: AgainstFlags,
    /// First correct the mistakes whose fix is certain, but never an `expect`
    #[arg(long)]
    fix: bool,
    /// Add an `expect` with today's counts to each puzzle that has none
    #[arg(long)]
    write_expect: bool,
    /// Whom to write for [default: as the --output file is named, or human]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    proof: ProofFlag,
    #[command(flatten)]
    work_folder: WorkFolderFlag,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Human,
    Concise,
    Github,
    Json,
}

impl OutputFormat for Format {
    fn content(self) -> Content {
        if self == Self::Json { Content::Records } else { Content::Text }
    }
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let Arguments { paths, selection, limits, .. } = arguments;
    let (format, destination) = arguments.output.choose(arguments.format, Format::Human)?;
    let console = Console::new(color, destination);
    let mut reporter = Reporter::new(
        console,
        match format {
            Format::Human => DiagnosticFormat::Human,
            Format::Concise => DiagnosticFormat::Concise,
            Format::Github => DiagnosticFormat::Github,
            Format::Json => DiagnosticFormat::Json,
        },
    );
    let palette = reporter.console.palette;

    if (arguments.fix || arguments.write_expect) && paths.iter().any(|path| files::is_stdin(path)) {
        return Err(io::Error::other(
            "`--fix` and `--write-expect` change files, so they cannot take `-`",
        ));
    }
    if arguments.fix {
        fix(paths, selection, &mut reporter)?;
    }

    let shows_counts = arguments.write_expect
        || format == Format::Json
        || format == Format::Human && !arguments.quiet;
    let options = CheckOptions::default().states(arguments.stats).problems_only(!shows_counts);
    let work = |solver: &Solver, puzzle: &Puzzle| {
        let report = solver.check(puzzle, &options);
        let text = match format {
            Format::Human => for_people(&report, palette),
            Format::Json => report.to_json() + "\n",
            Format::Concise | Format::Github => String::new(),
        };
        (report, text, puzzle.fingerprint())
    };
    let (mut tally, mut edits, mut needs_heading) = (Tally::default(), Vec::new(), true);
    let (limits, mut has_repeats) = (arguments.proof.with(limits), false);
    let mut duplicates = arguments.against.originals(paths, &limits, &mut reporter)?;
    let limits = arguments.work_folder.with(limits);
    Collection { paths, selection, limits }.run(&mut reporter, work, |reporter, file, item| {
        let Item::Puzzle(puzzle, (mut report, text, canonical_form)) = item else {
            tally.files += 1;
            needs_heading = true;
            if edits.is_empty() {
                return Ok(());
            }
            let outcome = save(reporter, file, &std::mem::take(&mut edits), "`expect` line")?;
            return outcome.map_or(Ok(()), |outcome| reporter.console.print_to_stderr(&outcome));
        };
        *tally.verdicts.entry(report.verdict).or_default() += 1;
        let repeat = canonical_form.and_then(|it| duplicates.add(&puzzle, it));
        has_repeats |= repeat.is_some();
        report.diagnostics.splice(..0, repeat);
        if arguments.write_expect {
            edits.extend(puzzle.expect_edit(&report));
        }
        if arguments.quiet
            && format == Format::Human
            && report.complete
            && report.diagnostics.is_empty()
        {
            return Ok(());
        }
        if std::mem::take(&mut needs_heading) && format == Format::Human {
            reporter
                .console
                .print(&(palette.paint(style::STRONG, &printable(puzzle.path())) + "\n"))?;
        }
        // People want the verdict as a heading, and programs want it after the puzzle's diagnostics.
        let (before, after) =
            if format == Format::Human { (&text[..], "") } else { ("", &text[..]) };
        reporter.console.print(before)?;
        reporter.report(file, &puzzle, report)?;
        reporter.console.print(after)
    })?;

    if arguments.deny_warnings && reporter.warnings > 0 {
        reporter.raise(Status::FileError);
    }
    if format == Format::Human && tally.files > 0 {
        let summary = tally.summary(reporter.errors, reporter.warnings, palette);
        reporter.console.print(&summary)?;
    }
    if has_repeats && arguments.deny_duplicates {
        let why = "a puzzle repeats another; remove one, or give it `allow duplicate-puzzle`";
        reporter.error(Status::FileError, why)?;
    }
    reporter.finish()
}

/// A file that cannot be read is left for the check itself to report.
fn fix(paths: &[PathBuf], selection: &Selection, reporter: &mut Reporter) -> io::Result<()> {
    let found = files::find(paths);
    reporter.console.check_destination(found.iter().flatten())?;
    for file in found.into_iter().flatten().flat_map(SourceFile::read) {
        let is_selected = |puzzle| selection.includes(&file.document, puzzle);
        let Some((text, count)) = file.document.fixed(is_selected) else { continue };
        let outcome =
            format!("{}: fixed {}\n", printable(file.document.path()), counted(count, "statement"));
        match file.rewrite(&text) {
            Ok(()) => reporter.console.print_to_stderr(&outcome)?,
            Err(error) => reporter.failure(&error)?,
        }
    }
    Ok(())
}

fn for_people(report: &Report, palette: Palette) -> String {
    let mark = if report.diagnostics.iter().any(Diagnostic::is_error)
        || report.verdict == Verdict::Invalid
    {
        palette.paint(style::ERROR, "✗")
    } else if !report.complete {
        palette.paint(style::WARNING, "?")
    } else {
        palette.paint(style::GOOD, "✓")
    };
    let name = palette.paint(style::STRONG, &printable(&truncated(&report.name)));
    let mut text = format!("  {mark} {name}: {}\n", report.summary());
    if let (Some(rows), Some(columns), Some(classes)) =
        (report.rows, report.columns, &report.classes)
    {
        let board = format!("{rows}×{columns} board: {classes}");
        text += &format!("    {}\n", palette.paint(style::FAINT, &board));
    }
    text
}

#[derive(Default)]
struct Tally {
    files: usize,
    verdicts: BTreeMap<Verdict, usize>,
}

impl Tally {
    fn summary(&self, errors: usize, warnings: usize, palette: Palette) -> String {
        let puzzles = counted(self.verdicts.values().sum::<usize>(), "puzzle");
        let verdict = |(verdict, count): (&Verdict, &usize)| match verdict {
            Verdict::NoTarget => format!("{} without a target", grouped(count)),
            _ => format!("{} {}", grouped(count), verdict.name()),
        };
        let verdicts: Vec<String> = self.verdicts.iter().map(verdict).collect();
        let colon = if verdicts.is_empty() { "" } else { ": " };
        let problems = [(errors, "error", style::ERROR), (warnings, "warning", style::WARNING)];
        let problems = problems.into_iter().filter(|&(count, ..)| count > 0);
        let problems: String = problems
            .map(|(count, noun, style)| {
                format!(" {}.", palette.paint(style, &counted(count, noun)))
            })
            .collect();
        format!(
            "\n{puzzles} in {}{colon}{}.{problems}\n",
            counted(self.files, "file"),
            verdicts.join(", ")
        )
    }
}
