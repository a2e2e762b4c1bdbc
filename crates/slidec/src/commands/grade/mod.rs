//! `slidec grade`: the marks of each answer in a file or a stream.

mod csv_form;
mod csv_rows;
mod exercises;
mod input;
mod json_rows;
mod marks;
mod row;
mod rows;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use clap::{Args, ColorChoice, ValueEnum};
use slide_api::{Diagnostic, Grade, GradeOptions, GradeResult, Grader, Letters, Metric, Solver};
use slide_syntax::{Encoding, counted};

use self::exercises::Exercises;
use self::row::Row;
use self::rows::Answers;
use crate::files::{self, SourceFile};
use crate::interrupt::interrupt_flag;
use crate::options::{LimitFlags, ProofFlag};
use crate::output::{Console, Content, DiagnosticFormat, OutputFlag, OutputFormat, Reporter};
use crate::status::Status;
use crate::value_parsers;

#[derive(Args)]
#[command(override_usage = "slidec grade [OPTIONS] [PUZZLES] <ANSWERS>")]
pub struct Arguments {
    /// The .slide file with the puzzles that rows name, unless each row has a board; and then CSV
    /// or JSON Lines with `answer`, and `puzzle` or `board`, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Whose direction a bare letter, word or arrow gives; auto accepts the tile's or the gap's
    #[arg(long, value_enum, default_value_t)]
    letters: LetterSubject,
    /// How to count moves [default: each puzzle's own metric]
    #[arg(long, value_parser = value_parsers::metric())]
    metric: Option<Metric>,
    /// Also give the fewest moves left after each move
    #[arg(long)]
    each_move: bool,
    /// How to write the marks [default: as the --output file is named, or text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Begin CSV with a byte order mark, for Excel, even if the answers had none
    #[arg(long)]
    bom: bool,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    proof: ProofFlag,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum LetterSubject {
    #[default]
    Auto,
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

impl OutputFormat for Format {
    fn content(self) -> Content {
        match self {
            Self::Text => Content::Text,
            Self::Csv => Content::Csv,
            Self::Json => Content::Records,
        }
    }
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let (puzzles, answers) = match &arguments.files[..] {
        [answers] => (None, answers),
        [puzzles, answers] => (Some(puzzles), answers),
        _ => return Err(io::Error::other("give one file of puzzles, and one of answers")),
    };
    let (format, destination) = arguments.output.choose(arguments.format, Format::Text)?;
    if arguments.bom && format != Format::Csv {
        return Err(io::Error::other("`--bom` goes with `--format csv`"));
    }
    if answers.extension().is_some_and(|it| it == "slide") || puzzles == Some(answers) {
        return Err(io::Error::other(
            "give the puzzles first, and then a file of answers, such as answers.csv",
        ));
    }
    let console = Console::new(color, destination);
    console.check_destination(arguments.files.iter())?;
    console.check_replaced_file(|output| {
        rows::holds_answers(output).then_some(
            "holds answers, which the marks would replace; after `--output`, name another file",
        )
    })?;
    let mut reporter = Reporter::new(console, DiagnosticFormat::HumanOnStderr);
    let mut exercises = match puzzles {
        Some(path) => read_exercises(path.clone(), &mut reporter)?,
        None => Exercises::default(),
    };
    let letters = match arguments.letters {
        LetterSubject::Auto => Letters::Auto,
        LetterSubject::Tile => Letters::Tile,
        LetterSubject::Gap => Letters::Gap,
    };
    let options = GradeOptions::default()
        .metric(arguments.metric)
        .letters(letters)
        .each_move(arguments.each_move);
    let interrupt = interrupt_flag();
    let is_interrupted = || interrupt.load(Relaxed);
    let solver =
        Solver::new(arguments.proof.with(&arguments.limits)).with_cancel(interrupt.clone());
    let mut grader = Grader::new(&solver, &options);

    let Answers { mut form, rows } = match rows::read(answers, interrupt.clone()) {
        Err(_) if is_interrupted() => Answers::none(),
        outcome => outcome?,
    };
    let (mut marked, mut count, mut unreadable) = (Vec::new(), 0, 0);
    for row in rows {
        let graded = row.map(|row| (grade(&row, &mut exercises, &mut grader), row));
        // An interrupt may have cut short the row or its search, so that its marks would be wrong.
        if is_interrupted() {
            break;
        }
        let (outcome, row) = graded?;
        let place = format!("{}:{}", files::shown(answers), row.number);
        let grade = report(&place, outcome, &mut exercises, &mut reporter)?;
        count += 1;
        unreadable += usize::from(grade.result == GradeResult::Unreadable);
        match format {
            Format::Text => reporter.console.print(&(marks::sentence(&row, &grade) + "\n"))?,
            Format::Json => reporter.console.print(&(marks::json(&row, &grade) + "\n"))?,
            Format::Csv => marked.push((row.copied, grade)),
        }
        reporter.console.flush()?;
    }
    if format == Format::Csv {
        if arguments.bom && form.encoding == Encoding::Utf8 {
            form.encoding = Encoding::Utf8WithBom;
        }
        // A terminal could not show UTF-16.
        if arguments.output.path.is_none() && io::stdout().is_terminal() {
            form.encoding = Encoding::Utf8;
        }
        reporter.console.print_bytes(&marks::csv(&form, &marked, arguments.each_move)?)?;
    }
    if unreadable > 0 {
        reporter
            .warning(&format!("{unreadable} of {} could not be read", counted(count, "answer")))?;
    }
    if is_interrupted() {
        reporter.raise(Status::Interrupted);
        reporter.warning(&format!("interrupted after {}", counted(count, "answer")))?;
    } else if count == 0 {
        reporter.warning(&format!("{} has no answers", files::shown(answers)))?;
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

/// The error says why there are no marks.
fn grade(row: &Row, exercises: &mut Exercises, grader: &mut Grader) -> Result<Grade, String> {
    row.fault.clone().map_or(Ok(()), Err)?;
    let filled = |name: &str| row.text(name).filter(|it| !it.trim().is_empty());
    let puzzle = exercises.find(filled("puzzle"), filled("board"), filled("target"))?;
    let answer = row.text("answer").ok_or("the row has no `answer`")?;
    grader.grade(&puzzle, &answer).map_err(|error| error.to_string())
}

/// Says on standard error what was assumed, what ran out, or why the row has no marks.
fn report(
    place: &str,
    outcome: Result<Grade, String>,
    exercises: &mut Exercises,
    reporter: &mut Reporter,
) -> io::Result<Grade> {
    for note in exercises.new_notes.drain(..) {
        reporter.note(&format!("{place}: {note}"))?;
    }
    let grade = outcome.or_else(|why| {
        reporter
            .error(Status::FileError, &format!("{place}: {why}"))
            .map(|()| Grade::unreadable(why))
    })?;
    if let Some(limit) = grade.limit {
        reporter.raise(Status::LimitReached);
        reporter.warning(&format!("{place}: {} before every figure was known", limit.cause()))?;
    }
    Ok(grade)
}
