//! `slidec list`: a collection as a table.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueEnum};
use slide_check::{Count, Entry, Report, Verdict, verify};
use slide_model::{Metric, Size};

use crate::collection::{Collection, JobHandle, Step};
use crate::files::SourceFile;
use crate::options::{self, Destination, Limits, Selection};
use crate::output::table::{Align, Table};
use crate::output::{Console, DiagnosticFormat, Reporter, json};
use crate::status::Status;

#[derive(Args)]
pub struct Arguments {
    /// Files, folders to search for *.slide, or - for standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The order of the rows
    #[arg(long, value_enum, default_value_t)]
    sort: Order,
    /// Turn that order round
    #[arg(long)]
    reverse: bool,
    /// Count every puzzle in this metric too, and sort by it [default: each puzzle's own]
    #[arg(long, value_parser = options::metric())]
    metric: Option<Metric>,
    /// How to write the table [default: as the --output file is named, or text]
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
enum Order {
    /// As they stand in the files
    #[default]
    File,
    Name,
    /// The fewest cells first
    Size,
    /// The fewest moves first
    Difficulty,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Markdown,
    Json,
    Csv,
}

struct Row {
    path: String,
    name: String,
    /// With the number of blocks.
    board: Option<(Size, usize)>,
    tags: String,
    verdict: Verdict,
    counts: Vec<(Metric, Count)>,
    /// The optimum, or else its lower bound.
    difficulty: Option<u32>,
    json: String,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let Arguments { paths, selection, limits, .. } = arguments;
    let format = arguments.format();
    let console = Console::new(color, arguments.destination.output.clone());
    let mut reporter = Reporter::new(console, DiagnosticFormat::Aside);
    let work = |file: &SourceFile, mut entry: Entry, turn: &JobHandle| {
        arguments.metric.into_iter().for_each(|metric| entry.also_report(metric));
        let questions: Vec<_> = slide_check::questions::for_counts(&entry)
            .into_iter()
            .map(|it| limits.deepen(it))
            .collect();
        let mut report = verify(&entry, &questions, &turn.answer_about(&entry, &questions));
        report.drop_advice();
        (arguments.row(file, &entry, &report), entry, report)
    };
    let mut rows = Vec::new();
    Collection { paths, selection, limits }.run(&mut reporter, work, |reporter, file, step| {
        let Step::Puzzle((row, entry, report)) = step else { return Ok(()) };
        rows.push(row);
        reporter.report(file, &entry, &report)
    })?;

    match arguments.sort {
        Order::File => {}
        Order::Name => rows.sort_by(|a, b| natord::compare_ignore_case(&a.name, &b.name)),
        Order::Size => {
            rows.sort_by_key(|row| row.board.map(|(size, blocks)| (size.area(), blocks)));
        }
        Order::Difficulty => rows.sort_by_key(|row| row.difficulty),
    }
    if arguments.reverse {
        rows.reverse();
    }
    if arguments.sort == Order::Difficulty {
        rows.sort_by_key(|row| row.difficulty.is_none());
    }
    let text = match format {
        Format::Text => table(&rows, false).text(reporter.console.palette, ""),
        Format::Markdown => table(&rows, false).markdown(),
        Format::Csv => table(&rows, true).csv()?,
        Format::Json => rows.into_iter().map(|row| row.json).collect(),
    };
    reporter.console.print(&text)?;
    reporter.finish()
}

impl Arguments {
    fn format(&self) -> Format {
        self.destination.format(self.format).unwrap_or_default()
    }

    fn row(&self, file: &SourceFile, entry: &Entry, report: &Report) -> Row {
        let metric = self.metric.unwrap_or(entry.own_metric());
        let difficulty =
            report.counts.iter().find(|count| count.0 == metric).map(|count| match count.1 {
                Count::Optimal(length) => length,
                Count::Within(bounds) => bounds.lower,
            });
        Row {
            path: file.name.clone(),
            name: entry.name.clone(),
            board: entry
                .puzzle
                .as_ref()
                .map(|puzzle| (puzzle.board().size(), puzzle.blocks().len())),
            tags: entry.about.tags.join(" "),
            verdict: report.verdict,
            counts: report.counts.clone(),
            difficulty,
            json: if self.format() == Format::Json {
                json::puzzle(file, entry, report)
            } else {
                String::new()
            },
        }
    }
}

/// People are spared columns that say nothing. Programs get the same columns every time.
fn table(rows: &[Row], is_fixed: bool) -> Table {
    let mut table = Table::default();
    let mut add =
        |head: &str, align, says_something: bool, cell: &dyn Fn(&Row) -> Option<String>| {
            if is_fixed || says_something {
                table.add(head, align, rows.iter().map(|row| cell(row).unwrap_or_default()));
            }
        };
    let paths: BTreeSet<&str> = rows.iter().map(|row| row.path.as_str()).collect();
    add("name", Align::Left, true, &|row| Some(row.name.clone()));
    if is_fixed {
        add("rows", Align::Right, true, &|row| Some(row.board?.0.rows.to_string()));
        add("columns", Align::Right, true, &|row| Some(row.board?.0.columns.to_string()));
    } else {
        add("size", Align::Right, true, &|row| Some(row.board?.0.to_string()));
    }
    add("blocks", Align::Right, true, &|row| Some(row.board?.1.to_string()));
    for metric in Metric::ALL {
        let count = |row: &Row| {
            Some(match row.counts.iter().find(|count| count.0 == metric)?.1 {
                Count::Optimal(length) => length.to_string(),
                Count::Within(known) => format!(
                    "{}..{}",
                    known.lower,
                    known.upper.map_or(String::new(), |it| it.to_string())
                ),
            })
        };
        add(metric.name(), Align::Right, rows.iter().any(|row| count(row).is_some()), &count);
    }
    let has_odd_verdict = rows.iter().any(|row| row.verdict != Verdict::Solvable);
    add("verdict", Align::Left, has_odd_verdict, &|row| Some(row.verdict.name().to_owned()));
    add("tags", Align::Left, rows.iter().any(|row| !row.tags.is_empty()), &|row| {
        Some(row.tags.clone())
    });
    add("path", Align::Left, paths.len() > 1, &|row| Some(row.path.clone()));
    table
}
