//! `slidec check`: diagnostics, verdicts and optimal counts.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueEnum};
use slide_check::describe::{self, counted, grouped};
use slide_check::{
    Diagnostic, DuplicateDetector, Entry, Report, Verdict, apply_fixes, verify, write,
};
use slide_model::Statistic;
use slide_syntax::{printable, truncated};

use crate::collection::{Collection, JobHandle, Step, save};
use crate::files::{self, SourceFile};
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
    /// First mend the mistakes whose fix is certain, but never an `expect`
    #[arg(long)]
    fix: bool,
    /// Add an `expect` with today's counts to each puzzle that has none
    #[arg(long)]
    write_expect: bool,
    /// Whom to write for [default: as the --output file is named, or human]
    #[arg(long, value_enum)]
    format: Option<Format>,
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
    let Arguments { paths, selection, limits, .. } = arguments;
    let format = arguments.destination.format(arguments.format).unwrap_or_default();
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

    if (arguments.fix || arguments.write_expect) && paths.iter().any(|path| files::is_stdin(path)) {
        return Err(io::Error::other(
            "`--fix` and `--write-expect` change files, so they cannot take `-`",
        ));
    }
    if arguments.fix {
        fix(paths, selection, &mut reporter)?;
    }

    let work = |file: &SourceFile, entry: Entry, turn: &JobHandle| {
        let questions: Vec<_> = slide_check::questions::for_check(&entry, arguments.stats)
            .into_iter()
            .map(|question| limits.deepen(question))
            .collect();
        let report = verify(&entry, &questions, &turn.answer_about(&entry, &questions));
        let text = match format {
            Format::Human => for_people(&entry, &report, palette),
            Format::Json => json::puzzle(file, &entry, &report),
            Format::Concise | Format::Github => String::new(),
        };
        (slide_check::CanonicalForm::of_entry(&entry), entry, report, text)
    };
    let (mut tally, mut originals, mut edits) =
        (Tally::default(), DuplicateDetector::default(), Vec::new());
    let mut heading_due = true;
    Collection { paths, selection, limits }.run(&mut reporter, work, |reporter, file, step| {
        let Step::Puzzle((canonical_form, entry, mut report, text)) = step else {
            tally.files += 1;
            heading_due = true;
            let edits = std::mem::take(&mut edits);
            let outcome = if edits.is_empty() {
                None
            } else {
                save(reporter, file, &edits, "`expect` line")?
            };
            return outcome.map_or(Ok(()), |outcome| reporter.console.aside(&outcome));
        };
        if std::mem::take(&mut heading_due) && format == Format::Human {
            reporter
                .console
                .print(&(palette.paint(style::STRONG, &printable(&file.name)) + "\n"))?;
        }
        *tally.verdicts.entry(report.verdict).or_default() += 1;
        report
            .diagnostics
            .splice(..0, canonical_form.and_then(|it| originals.meet(&file.name, &entry, it)));
        if arguments.write_expect && report.verdict == Verdict::Solvable && !entry.expects_a_count()
        {
            edits.extend(write::expect_edit(&file.document, &entry, &report).map(|(_, edit)| edit));
        }
        // People want the verdict as a heading, and programs want it once the puzzle is done with.
        let (before, after) =
            if format == Format::Human { (&text[..], "") } else { ("", &text[..]) };
        reporter.console.print(before)?;
        reporter.report(file, &entry, &report)?;
        reporter.console.print(after)
    })?;

    if arguments.deny_warnings && reporter.warnings > 0 {
        reporter.raise(Status::Faulty);
    }
    if format == Format::Human && tally.files > 0 {
        let summary = tally.summary(reporter.errors, reporter.warnings, palette);
        reporter.console.print(&summary)?;
    }
    reporter.finish()
}

/// A file that cannot be read is left for the check itself to report.
fn fix(paths: &[PathBuf], selection: &Selection, reporter: &mut Reporter) -> io::Result<()> {
    let found = files::find(paths);
    reporter.console.check_destination(found.iter().flatten())?;
    for file in found.into_iter().flatten().flat_map(SourceFile::read) {
        let takes = |puzzle| selection.takes(&file.document, puzzle);
        let Some((text, count)) = apply_fixes(&file.document, takes) else { continue };
        let outcome =
            format!("{}: mended {}\n", printable(&file.name), counted(count, "statement"));
        match file.rewrite(&text) {
            Ok(()) => reporter.console.aside(&outcome)?,
            Err(error) => reporter.failure(&error)?,
        }
    }
    Ok(())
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
    facts.extend(report.statistics.iter().map(|(statistic, value)| match statistic {
        Statistic::Diameter(_) => format!("diameter {}", grouped(value)),
        _ => counted(value, statistic.name().trim_end_matches('s')),
    }));
    let name = palette.paint(style::STRONG, &printable(&truncated(&entry.name)));
    let classes = entry
        .puzzle
        .as_ref()
        .map(|puzzle| format!("    {}\n", palette.paint(style::FAINT, &describe::board(puzzle))));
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
