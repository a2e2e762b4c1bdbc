//! `slidec list`: a collection as a table.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueEnum};
use slide_api::{
    Bounds, CheckOptions, Metric, Order, PerMetric, Puzzle, Record, Report, Solver, SortKey,
    Verdict,
};

use crate::collection::{Collection, Item};
use crate::options::{LimitFlags, OrderFlags, ProofFlag, Selection};
use crate::output::table::{Align, TextTable};
use crate::output::{Console, Content, DiagnosticFormat, OutputFlag, OutputFormat, Reporter};
use crate::status::Status;
use crate::value_parsers;

#[derive(Args)]
pub struct Arguments {
    /// Files, folders to search for *.slide, or - for standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    sorting: OrderFlags,
    /// Count every puzzle in this metric too, and sort by it [default: each puzzle's own]
    #[arg(long, value_parser = value_parsers::metric())]
    metric: Option<Metric>,
    /// How to write the table [default: as the --output file is named, or text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Begin CSV with a byte order mark [default: if a .csv file chose the format, and a name is not ASCII]
    #[arg(long)]
    bom: bool,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    proof: ProofFlag,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Markdown,
    Json,
    Csv,
}

impl OutputFormat for Format {
    fn content(self) -> Content {
        match self {
            Self::Text => Content::Text,
            Self::Markdown => Content::Markdown,
            Self::Json => Content::Records,
            Self::Csv => Content::Csv,
        }
    }
}

struct Row {
    path: String,
    name: String,
    /// Its rows, columns and blocks.
    board: Option<[usize; 3]>,
    tags: String,
    verdict: Verdict,
    moves: PerMetric<u32>,
    bounds: PerMetric<Bounds>,
    key: SortKey,
    /// The moves less the blocks that must leave, and whether it is proved. It is only for the order that goes by it.
    extra_moves: Option<(u32, bool)>,
    json: String,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let Arguments { paths, selection, limits, .. } = arguments;
    let (format, destination) = arguments.output.choose(arguments.format, Format::Text)?;
    if arguments.bom && format != Format::Csv {
        return Err(io::Error::other("`--bom` goes with `--format csv`"));
    }
    let console = Console::new(color, destination);
    let mut reporter = Reporter::new(console, DiagnosticFormat::HumanOnStderr);
    let work = |solver: &Solver, puzzle: &Puzzle| {
        let report = solver
            .check(puzzle, &CheckOptions::default().metric(arguments.metric).counts_only(true));
        (arguments.row(puzzle, &report, format), report)
    };
    let mut rows = Vec::new();
    let limits = arguments.proof.with(limits);
    Collection { paths, selection, limits }.run(&mut reporter, work, |reporter, file, item| {
        let Item::Puzzle(puzzle, (row, report)) = item else { return Ok(()) };
        rows.push(row);
        reporter.report(file, &puzzle, report)
    })?;

    arguments.sorting.order().sort(&mut rows, arguments.sorting.reverse, |row| &row.key);
    let text = match format {
        Format::Text => table(&rows, false).text(reporter.console.palette, ""),
        Format::Markdown => table(&rows, false).markdown(),
        Format::Csv => {
            let csv = table(&rows, true).csv()?;
            // A file that is only named `.csv` is most likely bound for a spreadsheet.
            let needs_bom = arguments.bom || arguments.format.is_none() && !csv.is_ascii();
            if needs_bom { format!("\u{FEFF}{csv}") } else { csv }
        }
        Format::Json => rows.iter().map(|row| row.json.as_str()).collect(),
    };
    if rows.is_empty() {
        return reporter.finish_empty(&text);
    }
    reporter.console.print(&text)?;
    reporter.finish()
}

impl Arguments {
    fn row(&self, puzzle: &Puzzle, report: &Report, format: Format) -> Row {
        let metric = self.metric.unwrap_or(puzzle.metric());
        let size = report.rows.zip(report.columns);
        let key = SortKey::new(puzzle, report, self.metric);
        let extra_moves = key.extra_moves.filter(|_| self.sorting.order() == Order::ExtraMoves);
        let is_proved = report.moves.get(metric).is_some();
        Row {
            path: report.path.clone(),
            name: report.name.clone(),
            board: size.zip(report.blocks).map(|((rows, columns), blocks)| [rows, columns, blocks]),
            tags: report.tags.join(" "),
            verdict: report.verdict,
            moves: report.moves.clone(),
            bounds: report.bounds.clone(),
            key,
            extra_moves: extra_moves.map(|count| (count, is_proved)),
            json: if format == Format::Json { report.to_json() + "\n" } else { String::new() },
        }
    }
}

/// Columns that say nothing are left out, unless `is_fixed`: a program needs the same ones each time.
fn table(rows: &[Row], is_fixed: bool) -> TextTable {
    let mut table = TextTable::default();
    let mut add =
        |head: &str, align, says_something: bool, cell: &dyn Fn(&Row) -> Option<String>| {
            if is_fixed || says_something {
                table.add(head, align, rows.iter().map(|row| cell(row).unwrap_or_default()));
            }
        };
    let paths: BTreeSet<&str> = rows.iter().map(|row| row.path.as_str()).collect();
    add("name", Align::Left, true, &|row| Some(row.name.clone()));
    if is_fixed {
        add("rows", Align::Right, true, &|row| Some(row.board?[0].to_string()));
        add("columns", Align::Right, true, &|row| Some(row.board?[1].to_string()));
    } else {
        add("size", Align::Right, true, &|row| {
            row.board.map(|[rows, columns, _]| format!("{rows}×{columns}"))
        });
    }
    add("blocks", Align::Right, true, &|row| Some(row.board?[2].to_string()));
    // A program that knows nothing of pushes keeps the columns that it has.
    let has_pushes = rows.iter().any(|row| {
        row.moves.get(Metric::Pushes).is_some() || row.bounds.get(Metric::Pushes).is_some()
    });
    for &metric in Metric::ALL.iter().filter(|&&it| it != Metric::Pushes || has_pushes) {
        let count = |row: &Row| {
            let range = |Bounds { lower, upper, .. }| {
                let upper = upper.map_or(String::new(), |it| it.to_string());
                (lower > 0 || !upper.is_empty() || is_fixed).then(|| format!("{lower}..{upper}"))
            };
            row.moves
                .get(metric)
                .map(|length| length.to_string())
                .or(row.bounds.get(metric).and_then(range))
        };
        add(metric.name(), Align::Right, rows.iter().any(|row| count(row).is_some()), &count);
    }
    if rows.iter().any(|row| row.extra_moves.is_some()) {
        add("extra", Align::Right, true, &|row| {
            row.extra_moves
                .map(|(count, is_proved)| format!("{count}{}", if is_proved { "" } else { ".." }))
        });
    }
    let has_other_verdict = rows.iter().any(|row| row.verdict != Verdict::Solvable);
    add("verdict", Align::Left, has_other_verdict, &|row| Some(row.verdict.name().to_owned()));
    add("tags", Align::Left, rows.iter().any(|row| !row.tags.is_empty()), &|row| {
        Some(row.tags.clone())
    });
    add("path", Align::Left, paths.len() > 1, &|row| Some(row.path.clone()));
    table
}
