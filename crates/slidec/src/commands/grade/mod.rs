//! `slidec grade`: the marks of each answer in a file or a stream.

mod exercises;
mod line_feeds;
mod marks;
mod rows;

use std::io;
use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueEnum};
use slide_api::internal::json_line;
use slide_api::internal::text;
use slide_api::{Diagnostic, Grade, GradeOptions, Grader, Letters, Metric, Solver};

use self::exercises::Exercises;
use self::rows::Row;
use crate::files::{self, SourceFile};
use crate::options::{LimitFlags, OutputFlag};
use crate::output::{Console, Content, DiagnosticFormat, Reporter};
use crate::status::Status;
use crate::value_parsers;

#[derive(Args)]
#[command(allow_missing_positional = true)]
pub struct Arguments {
    /// The .slide file with the puzzles that rows name; not needed if each row has a board
    #[arg(value_name = "PUZZLES")]
    puzzles: Option<PathBuf>,
    /// CSV or JSON Lines with `answer`, and `puzzle` or `board`; - is standard input
    #[arg(value_name = "ANSWERS")]
    answers: PathBuf,
    /// Whose direction a bare letter, word or arrow gives
    #[arg(long, value_enum, default_value_t)]
    letters: LetterSubject,
    /// How to count moves [default: each puzzle's own metric]
    #[arg(long, value_parser = value_parsers::metric())]
    metric: Option<Metric>,
    /// How to write the marks [default: as the --output file is named, or text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Begin CSV with a byte order mark, without which Excel garbles names that are not ASCII
    #[arg(long)]
    bom: bool,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum LetterSubject {
    #[default]
    Tile,
    Gap,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Csv,
    Json,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let Arguments { puzzles, answers, .. } = arguments;
    let format = arguments.output.format(arguments.format).unwrap_or_default();
    if arguments.bom && format != Format::Csv {
        return Err(io::Error::other("`--bom` goes with `--format csv`"));
    }
    if answers.extension().is_some_and(|it| it == "slide") || puzzles.as_ref() == Some(answers) {
        return Err(io::Error::other(
            "give the puzzles first, and then a file of answers, such as answers.csv",
        ));
    }
    let content = if format == Format::Json { Content::JsonLines } else { Content::Text };
    let console = Console::new(color, arguments.output.path.clone()).holding(content);
    console.check_destination(puzzles.iter().chain([answers]))?;
    let mut reporter = Reporter::new(console, DiagnosticFormat::HumanOnStderr);
    let mut exercises = match puzzles {
        Some(path) => read_exercises(path.clone(), &mut reporter)?,
        None => Exercises::default(),
    };
    let letters = match arguments.letters {
        LetterSubject::Tile => Letters::Tile,
        LetterSubject::Gap => Letters::Gap,
    };
    let options = GradeOptions::default().metric(arguments.metric).letters(letters);
    let mut grader = Grader::new(&Solver::new(arguments.limits.for_each_puzzle()), &options);

    let mut records = Vec::new();
    let mut rows = rows::read(answers)?.peekable();
    if rows.peek().is_none() {
        reporter.warning(&format!("{} has no answers", files::shown(answers)))?;
    }
    for row in rows {
        let mut row = row?;
        let place = format!("{}:{}", files::shown(answers), row.number);
        let outcome = grade(&mut row, &mut exercises, &mut grader);
        exercises
            .new_notes
            .drain(..)
            .try_for_each(|note| reporter.note(&format!("{place}: {note}")))?;
        let grade = match outcome {
            Ok(grade) => grade,
            Err(why) => reporter
                .error(Status::FileError, &format!("{place}: {why}"))
                .map(|()| Grade::unreadable(why))?,
        };
        if let Some(limit) = grade.limit {
            reporter.raise(Status::LimitReached);
            reporter.warning(&format!(
                "{place}: {} before every figure was known",
                text::limit(limit)
            ))?;
        }
        match format {
            Format::Text => reporter
                .console
                .print(&(marks::sentence(row.number, &row.fields, &grade) + "\n"))?,
            Format::Json => {
                reporter.console.print(&(json_line(&marks::record(&row.fields, &grade)) + "\n"))?;
            }
            Format::Csv => records.push(marks::record(&row.fields, &grade)),
        }
        reporter.console.flush()?;
    }
    if format == Format::Csv {
        let bom = if arguments.bom { "\u{FEFF}" } else { "" };
        reporter.console.print(&format!("{bom}{}", marks::csv(&records)?))?;
    }
    reporter.finish()
}

/// A puzzle that is invalid is reported by the rows that name it.
fn read_exercises(path: PathBuf, reporter: &mut Reporter) -> io::Result<Exercises> {
    let file = SourceFile::read(path)?;
    let mut errors = file.document.diagnostics();
    errors.retain(Diagnostic::is_error);
    reporter.file_diagnostics(&file, errors)?;
    Ok(Exercises::of(&file.document))
}

/// It leaves in the row only the columns to pass through. The error says why there are no marks.
fn grade(row: &mut Row, exercises: &mut Exercises, grader: &mut Grader) -> Result<Grade, String> {
    let [answer, board, target] =
        ["answer", "board", "target"].map(|key| row.fields.shift_remove(key));
    row.fault.take().map_or(Ok(()), Err)?;
    let filled = |value: Option<&serde_json::Value>| {
        value.map(marks::plain).filter(|it| !it.trim().is_empty())
    };
    let puzzle = exercises.find(
        filled(row.fields.get("puzzle")),
        filled(board.as_ref()),
        filled(target.as_ref()),
    )?;
    let answer = answer.ok_or("the row has no `answer`")?;
    grader.grade(&puzzle, &marks::plain(&answer)).map_err(|error| error.to_string())
}
