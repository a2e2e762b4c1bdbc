//! `slidec check`: diagnostics, verdicts and optimal counts.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueEnum};
use slide_check::describe::{self, counted, grouped};
use slide_check::{Diagnostic, Entry, Report, Turn, Verdict, verify};
use slide_model::Figure;
use slide_syntax::{printable, shortened};

use crate::collection::{Collection, Step};
use crate::files::SourceFile;
use crate::options::{Destination, Limits, Selection};
use crate::output::style::{self, Palette};
use crate::output::{Console, DiagnosticFormat, Reporter, json};
use crate::status::Status;

#[derive(Args)]
pub struct Arguments {
    /// Files, folders to search for *.slide, or - for standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also count the states that can be reached from each start
    #[arg(long)]
    stats: bool,
    /// Exit with 1 if there is a warning
    #[arg(long)]
    deny_warnings: bool,
    /// Whom to write for
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Human,
    Concise,
    Github,
    Json,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let Arguments { paths, selection, limits, format, .. } = arguments;
    let console = Console::new(color, arguments.destination.output.clone());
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

    let work = |file: &SourceFile, entry: Entry, turn: &Turn| {
        let questions: Vec<_> = entry
            .questions(arguments.stats)
            .into_iter()
            .map(|question| limits.deepen(question))
            .collect();
        let findings =
            entry.puzzle.as_ref().map(|puzzle| turn.answer(&entry.name, puzzle, &questions));
        let report = verify(&entry, &questions, &findings.unwrap_or_default());
        let text = match format {
            Format::Human => for_people(&entry, &report, palette),
            Format::Json => json::puzzle(file, &entry, &report),
            Format::Concise | Format::Github => String::new(),
        };
        (entry, report, text)
    };
    let mut tally = Tally::default();
    let mut heading_due = true;
    Collection { paths, selection, limits }.run(&mut reporter, work, |reporter, file, step| {
        let Step::Puzzle((entry, report, text)) = step else {
            tally.files += 1;
            heading_due = true;
            return Ok(());
        };
        if std::mem::take(&mut heading_due) && *format == Format::Human {
            reporter
                .console
                .print(&(palette.paint(style::STRONG, &printable(&file.name)) + "\n"))?;
        }
        *tally.verdicts.entry(report.verdict).or_default() += 1;
        if report.unsettled {
            reporter.raise(Status::Unsettled);
        }
        // People want the verdict as a heading, and programs want it once the puzzle is done with.
        let (before, after) =
            if *format == Format::Human { (&text[..], "") } else { ("", &text[..]) };
        reporter.console.print(before)?;
        reporter.diagnostics(file, Some(&entry), &report.diagnostics)?;
        reporter.console.print(after)
    })?;

    if arguments.deny_warnings && reporter.warnings > 0 {
        reporter.raise(Status::Faulty);
    }
    if *format == Format::Human && tally.files > 0 {
        let summary = tally.summary(reporter.errors, reporter.warnings, palette);
        reporter.console.print(&summary)?;
    }
    reporter.finish()
}

fn for_people(entry: &Entry, report: &Report, palette: Palette) -> String {
    let mark = if report.diagnostics.iter().any(Diagnostic::is_error)
        || report.verdict == Verdict::Invalid
    {
        palette.paint(style::ERROR, "✗")
    } else if report.unsettled {
        palette.paint(style::WARNING, "?")
    } else {
        palette.paint(style::GOOD, "✓")
    };
    let counts = describe::counts(&report.counts);
    let mut facts = vec![match report.verdict {
        Verdict::Solvable => format!("solvable in {counts}"),
        Verdict::Undecided => {
            format!("undecided; a solution would take {counts}")
        }
        Verdict::Unsolvable => {
            format!("unsolvable: {}", report.reason.as_deref().unwrap_or_default())
        }
        Verdict::NoTarget => "no target".to_owned(),
        Verdict::Invalid => "invalid".to_owned(),
    }];
    facts.extend(report.figures.iter().map(|(figure, value)| match figure {
        Figure::Diameter(_) => format!("diameter {}", grouped(value)),
        _ => counted(value, figure.name().trim_end_matches('s')),
    }));
    let name = palette.paint(style::STRONG, &printable(&shortened(&entry.name)));
    let classes = entry.puzzle.as_ref().map(|puzzle| {
        let text = format!("{} board: {}", puzzle.board().size(), describe::classes(puzzle));
        format!("    {}\n", palette.paint(style::FAINT, &text))
    });
    format!("  {mark} {name}: {}\n{}", facts.join(" · "), classes.unwrap_or_default())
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
        let faults = [(errors, "error", style::ERROR), (warnings, "warning", style::WARNING)];
        let faults = faults.into_iter().filter(|&(count, ..)| count > 0);
        let faults: String = faults
            .map(|(count, noun, style)| {
                format!(" {}.", palette.paint(style, &counted(count, noun)))
            })
            .collect();
        format!(
            "\n{puzzles} in {}{colon}{}.{faults}\n",
            counted(self.files, "file"),
            verdicts.join(", ")
        )
    }
}
