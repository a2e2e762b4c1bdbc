//! `slidec analyze`: each puzzle's state graph.

use std::io;
use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueEnum};
use slide_api::{
    AnalyzeOptions, Error, Figure, Limit, Listing, Metric, Puzzle, Record, RenderFormat,
    RenderOptions, Solver, render,
};

use crate::collection::{Collection, Item};
use crate::options::{LimitFlags, Selection};
use crate::output::style::Palette;
use crate::output::title::with_title;
use crate::output::{
    Console, Content, DiagnosticFormat, OutputFlag, OutputFormat, Reporter, analysis,
};
use crate::status::Status;
use crate::{files, value_parsers};

#[derive(Args)]
pub struct Arguments {
    /// Files, folders to search for *.slide, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// How to count moves [default: each puzzle's own metric]
    #[arg(long, value_parser = value_parsers::metric())]
    metric: Option<Metric>,
    /// Keep to the states that the start can reach
    #[arg(long)]
    reachable: bool,
    /// Find just these figures; `idle` is found only when it is named
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = value_parsers::one_of(Figure::ALL, Figure::name))]
    only: Vec<Figure>,
    /// Figures, or a drawing of the graph [default: as the --output file is named, or text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Figures for people
    Text,
    /// Figures for programs
    Json,
    /// A map of the states that the start can reach
    Svg,
    /// That map, with a player
    Html,
    /// The graph, for Graphviz
    Dot,
}

impl Format {
    fn for_map(self) -> Option<RenderFormat> {
        match self {
            Self::Svg => Some(RenderFormat::Map),
            Self::Html => Some(RenderFormat::Html),
            Self::Text | Self::Json | Self::Dot => None,
        }
    }
}

impl OutputFormat for Format {
    fn content(self) -> Content {
        match self {
            Self::Text => Content::Text,
            Self::Json => Content::Records,
            Self::Svg => Content::Svg,
            Self::Html => Content::Html,
            Self::Dot => Content::Dot,
        }
    }
}

#[derive(Default)]
struct Outcome {
    text: String,
    map: Option<Listing>,
    /// What ran out, and what to do about it.
    warning: Option<String>,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let Arguments { paths, selection, limits, .. } = arguments;
    let (format, destination) = arguments.output.choose(arguments.format, Format::Text)?;
    if !matches!(format, Format::Text | Format::Json) && !arguments.only.is_empty() {
        return Err(io::Error::other(
            "this format draws the graph and has no figures, so it takes no `--only`",
        ));
    }
    let console = Console::new(color, destination);
    let mut reporter = Reporter::new(console, DiagnosticFormat::beside(format.content()));
    let palette = reporter.console.palette;

    let work =
        |solver: &Solver, puzzle: &Puzzle| arguments.analyze(solver, puzzle, format, palette);
    let (mut separator, mut maps, mut stems) = ("", Vec::new(), Vec::new());
    let limits = limits.for_each_puzzle();
    Collection { paths, selection, limits }.run(&mut reporter, work, |reporter, file, item| {
        let Item::Puzzle(puzzle, outcome) = item else {
            stems.push(files::stem(&file.path));
            return Ok(());
        };
        reporter.diagnostics(file, Some(&puzzle), puzzle.diagnostics())?;
        let Outcome { text, map, warning } = match outcome {
            Ok(outcome) => outcome,
            Err(error) => return reporter.puzzle_error(&puzzle, &error),
        };
        if !text.is_empty() && format != Format::Json {
            reporter.console.print(std::mem::replace(&mut separator, "\n"))?;
        }
        match format.for_map() {
            Some(_) => maps.extend(map),
            None => reporter.console.print(&text)?,
        }
        warning.map_or(Ok(()), |warning| {
            reporter.raise(Status::LimitReached);
            reporter.warning(&format!("{}: \"{}\": {warning}", puzzle.path(), puzzle.name()))
        })
    })?;
    if let Some(format) = format.for_map() {
        if maps.is_empty() {
            return Ok(reporter.abandon());
        }
        let options = with_title(RenderOptions::new(format), &stems);
        reporter.console.print(&render(maps, &options).map_err(io::Error::other)?)?;
    }
    reporter.finish()
}

impl Arguments {
    fn analyze(
        &self,
        solver: &Solver,
        puzzle: &Puzzle,
        format: Format,
        palette: Palette,
    ) -> Result<Outcome, Error> {
        let options = AnalyzeOptions::default()
            .metric(self.metric)
            .reachable(self.reachable)
            .only(self.only.clone());
        if format.for_map().is_some() {
            return Ok(match solver.map(puzzle, &options)?.listing {
                Ok(listing) => Outcome { map: Some(listing), ..Outcome::default() },
                Err(why) => Outcome { warning: Some(why), ..Outcome::default() },
            });
        }
        let (text, limit, is_reachable) = if format == Format::Dot {
            let graph = solver.dot(puzzle, &options)?;
            let limit = graph.text.as_ref().err().copied();
            (graph.text.unwrap_or_default(), limit, graph.reachable)
        } else {
            let found = solver.analyze(puzzle, &options)?;
            let text = match format {
                Format::Json => found.to_json() + "\n",
                _ => analysis::for_people(&found, &puzzle.description()?, palette),
            };
            (text, found.limit, found.reachable)
        };
        let needs_components =
            |figure: &Figure| matches!(figure, Figure::Components | Figure::Diameter);
        let needs_components = self.only.is_empty() || self.only.iter().any(needs_components);
        let is_whole_graph = needs_components && !is_reachable;
        let warning = |limit| limit_warning(limit, is_whole_graph && solver.start_may_fit(puzzle));
        Ok(Outcome { text, map: None, warning: limit.map(warning) })
    }
}

fn limit_warning(limit: Limit, suggests_reachable: bool) -> String {
    let advice =
        if suggests_reachable { "; `--reachable` keeps to the start's component" } else { "" };
    match limit {
        Limit::Memory => format!("the graph is too large for the memory limit{advice}"),
        Limit::Time => format!("the time limit ran out; `--time-limit 0` lifts it{advice}"),
        _ => limit.cause().to_owned(),
    }
}
