//! `slidec generate`: puzzles made from a template, as `.slide` text.

use std::io;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Mutex;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, value_parser};
use slide_api::internal::range_from_text;
use slide_api::{GenerateOptions, GenerateProgress, Generated, Limit, Solver, Vary};
use slide_native::lock;
use slide_syntax::{counted, printable};
use slide_write::shell_word;

use crate::excluding::ExcludeFlag;
use crate::interrupt::interrupt_flag;
use crate::options::{LimitFlags, NewPuzzleFlags};
use crate::output::{Console, Content, DiagnosticFormat, OutputFlag, Reporter};
use crate::single_puzzle::{only_one, read};
use crate::status::Status;

#[derive(Args)]
#[command(mut_arg("time_limit", |arg| arg.help("The time for the whole search [default: none]")))]
pub struct Arguments {
    /// The template, whose board, rules, target and metric the puzzles share; - is standard input
    #[arg(value_name = "FILE")]
    template: PathBuf,
    /// The template's name, if the file has several puzzles
    #[arg(long, value_name = "NAME")]
    puzzle: Option<String>,
    /// How many puzzles to make [default: 10, or 1 with --hardest]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// The grades, by optimal length, such as 4..8,9..14,15..; the count is shared evenly among them
    #[arg(long, value_name = "RANGES", value_delimiter = ',', value_parser = range_from_text)]
    moves: Vec<RangeInclusive<u32>>,
    /// For `target all out`: the grades, by optimal length less the number of blocks that must leave
    #[arg(long, value_name = "RANGES", value_delimiter = ',', value_parser = range_from_text, conflicts_with = "moves")]
    extra_moves: Vec<RangeInclusive<u32>>,
    /// What else may differ from the template
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = way_to_vary())]
    vary: Vec<Vary>,
    /// How many blocks a puzzle has, such as 12..16
    #[arg(long, value_name = "RANGE", value_parser = block_counts, conflicts_with = "same_blocks")]
    blocks: Option<RangeInclusive<u32>>,
    /// Give the walls and the exits a mirror symmetry
    #[arg(long)]
    symmetric: bool,
    /// Only puzzles whose shortest solutions differ in nothing but the order of their moves
    #[arg(long)]
    unique_solution: bool,
    /// Keep the hardest puzzles that are found
    #[arg(long, conflicts_with_all = ["moves", "extra_moves"])]
    hardest: bool,
    /// The puzzles that are one change away from the template, the hardest first
    #[arg(long, conflicts_with_all = ["moves", "extra_moves", "vary", "blocks", "symmetric", "unique_solution", "hardest", "same_blocks"])]
    near: bool,
    /// Rearrange exactly the template's blocks, instead of using any number of each shape
    #[arg(long)]
    same_blocks: bool,
    /// Search this many times as long before giving up
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    effort: u32,
    #[command(flatten)]
    exclude: ExcludeFlag,
    #[command(flatten)]
    making: NewPuzzleFlags,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

fn way_to_vary() -> impl TypedValueParser<Value = Vary> {
    let value = |&way: &Vary| {
        PossibleValue::new(way.name()).aliases((way == Vary::Colours).then_some("colors"))
    };
    let named = |name: String| {
        Vary::ALL.iter().copied().find(|way| way.name() == name).unwrap_or(Vary::Colours)
    };
    PossibleValuesParser::new(Vary::ALL.iter().map(value)).map(named)
}

fn block_counts(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    range_from_text(text)
        .or(Err("expected a number of blocks such as 12, or a range such as 10..14"))
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let console = Console::new(color, arguments.output.holding(Content::Slide, false)?);
    console.check_destination([&arguments.template].into_iter())?;
    let mut reporter = Reporter::new(console, DiagnosticFormat::HumanOnStderr);
    let templates = read(arguments.template.clone(), arguments.puzzle.as_ref(), &mut reporter)?;
    let excluded = arguments.exclude.puzzles(&mut reporter)?;
    if reporter.errors > 0 {
        return Ok(reporter.abandon());
    }
    let template = only_one(templates, &arguments.template, arguments.puzzle.as_ref())?;
    let options = arguments.options().exclude(excluded);
    options.warnings(&template).iter().try_for_each(|warning| reporter.warning(warning))?;

    let solver = Solver::new(arguments.limits.for_whole_run()).with_cancel(interrupt_flag());
    let progress = Mutex::new(GenerateProgress::default());
    let latest = || lock(&progress);
    let work = || solver.generate_with_progress(&template, &options, |now| *latest() = now);
    let outcome = solver.run_with_ticks(work, || {
        let now = *latest();
        reporter.console.show_status(status_line(now))
    })?;
    reporter.console.clear_status();
    match outcome {
        Ok(generated) => arguments.write(&generated, &options, reporter),
        Err(error) => reporter.puzzle_error(&template, &error).map(|()| reporter.abandon()),
    }
}

fn status_line(GenerateProgress { found, most_moves, .. }: GenerateProgress) -> String {
    match found {
        0 => "searching".to_owned(),
        _ => format!(
            "{} found · the hardest takes {}",
            counted(found, "puzzle"),
            counted(most_moves, "move")
        ),
    }
}

impl Arguments {
    fn options(&self) -> GenerateOptions {
        let options = GenerateOptions::new(self.making.seed_or_random())
            .count(self.count.map(|count| count as usize))
            .moves(self.moves.clone())
            .vary(self.vary.iter().copied())
            .blocks(self.blocks.clone())
            .symmetric(self.symmetric)
            .unique_solution(self.unique_solution)
            .hardest(self.hardest)
            .near(self.near)
            .same_blocks(self.same_blocks)
            .effort(self.effort);
        let options = if self.extra_moves.is_empty() {
            options
        } else {
            options.extra_moves(self.extra_moves.clone())
        };
        let options = self.making.name.iter().fold(options, GenerateOptions::name);
        self.making.tags.iter().fold(options, GenerateOptions::tag)
    }

    fn command_line(&self, options: &GenerateOptions) -> String {
        let puzzle = self.puzzle.iter().map(|name| format!(" --puzzle {}", shell_word(name)));
        let inputs: String = puzzle.chain([self.exclude.flags()]).collect();
        format!(
            "slidec generate {}{inputs} {}",
            shell_word(&self.template.to_string_lossy()),
            options.flags()
        )
    }

    fn write(
        &self,
        generated: &Generated,
        options: &GenerateOptions,
        mut reporter: Reporter,
    ) -> io::Result<Status> {
        let summary = generated
            .moves
            .last()
            .filter(|_| self.hardest)
            .map(|&moves| self.summary(moves, generated));
        if !generated.moves.is_empty() {
            let comments = [self.command_line(options)].into_iter().chain(summary.clone());
            let comments: String =
                comments.map(|line| format!("// {}\n", printable(&line))).collect();
            reporter.console.print(&format!("{comments}\n{}", generated.text))?;
        }
        summary.map_or(Ok(()), |summary| reporter.note(&summary))?;
        let stop =
            generated.limit.map(|limit| format!("{} before the search had ended", limit.cause()));
        if let Some(warning) = generated.shortfall.clone().or(stop) {
            reporter.raise(generated.limit.map_or(Status::LimitReached, Status::stopped_by));
            reporter.warning(&(warning + self.advice(generated)))?;
        }
        if generated.moves.is_empty() {
            Ok(reporter.abandon())
        } else if generated.limit.is_some() && !generated.missing.is_empty() {
            reporter.finish_incomplete()
        } else {
            reporter.finish()
        }
    }

    fn advice(&self, generated: &Generated) -> &'static str {
        match generated.limit {
            Some(Limit::Memory) => "; allow more with `--memory-limit`",
            Some(Limit::Work) if self.near => "; try a higher `--effort`",
            Some(_) => "",
            None if self.near => "",
            None if generated.exhaustive => {
                "; without `--same-blocks`, other sets of blocks are tried"
            }
            None if !self.extra_moves.is_empty() => {
                "; try a higher `--effort`, other grades, or a more crowded template"
            }
            None if self.moves.is_empty() => {
                "; try a higher `--effort`, or other blocks in the template"
            }
            None => "; try a higher `--effort`, other `--moves`, or other blocks in the template",
        }
    }

    fn summary(&self, moves: u32, generated: &Generated) -> String {
        let (search, hardest) = match (generated.exhaustive, !self.exclude.is_given()) {
            (true, true) => ("exhaustive", "the hardest"),
            (true, false) => ("exhaustive", "the hardest that is not excluded"),
            (false, _) => ("not exhaustive", "the hardest that it found"),
        };
        format!("the search was {search}: {hardest} takes {}", counted(moves, "move"))
    }
}
