//! `slidec play`: a trainer in the terminal.

mod input;
mod puzzle_file;
mod screen;
mod trainer;
mod view;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, ColorChoice};
use ratatui::crossterm::event;
use slide_api::{Method, Metric, Solver};

use self::input::{Action, InputState};
use self::puzzle_file::PuzzleFile;
use self::screen::Screen;
use self::trainer::Trainer;
use crate::files::SourceFile;
use crate::options::{LimitFlags, Selection};
use crate::output::{Console, Destination, DiagnosticFormat, Reporter};
use crate::status::Status;
use crate::value_parsers;

/// How long to wait for a key before looking for results of the search.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How often the file is checked for changes, and autoplay makes a move.
const TICK: Duration = Duration::from_millis(350);

#[derive(Args)]
pub struct Arguments {
    /// A file, which is followed as it changes, or - for standard input
    path: PathBuf,
    /// Begin with the puzzle that stands on this line
    #[arg(long, value_name = "N")]
    line: Option<u32>,
    /// How to count moves [default: each puzzle's own metric]
    #[arg(long, value_parser = value_parsers::metric())]
    metric: Option<Metric>,
    /// How to plan [default: optimal, or quick where a proof is out of reach]
    #[arg(long, value_parser = value_parsers::method())]
    method: Option<Method>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let mut reporter =
        Reporter::new(Console::new(color, Destination::default()), DiagnosticFormat::HumanOnStderr);
    let file = SourceFile::read(arguments.path.clone())?;
    let file = PuzzleFile::new(file, &arguments.selection, arguments.line);
    let current = match file.current() {
        Ok(current) => current,
        Err(problem) => {
            file.report_diagnostics(&mut reporter)?;
            if reporter.errors == 0 {
                return Err(io::Error::other(format!("{}: {problem}", file.file.document.path())));
            }
            return reporter.finish();
        }
    };
    if !io::stdout().is_terminal() {
        return Err(io::Error::other(
            "`play` needs a terminal; `solve` prints a solution anywhere",
        ));
    }
    let solver = Solver::new(arguments.limits.for_each_puzzle());
    let trainer = Trainer::new(current, arguments.metric, arguments.method, solver)
        .map_err(io::Error::other)?;
    let session = Session { file, trainer, input: InputState::default(), file_error: None };
    session.run(&mut Screen::enter()?, reporter.console.palette.colored)
}

struct Session<'a> {
    file: PuzzleFile<'a>,
    trainer: Trainer,
    input: InputState,
    /// What is wrong with the file now. The last valid puzzle stays on the screen meanwhile.
    file_error: Option<String>,
}

impl Session<'_> {
    fn run(mut self, screen: &mut Screen, is_colored: bool) -> io::Result<Status> {
        let (mut last_tick, mut needs_drawing) = (Instant::now(), true);
        while screen.signal().is_none() {
            needs_drawing |= self.trainer.update_plan();
            if last_tick.elapsed() >= TICK {
                last_tick = Instant::now();
                needs_drawing |= self.trainer.autoplay();
                if self.file.reload() {
                    self.load_puzzle();
                    needs_drawing = true;
                }
            }
            if std::mem::take(&mut needs_drawing) {
                let (trainer, error) = (&self.trainer, self.file_error.as_deref());
                screen.draw(|frame| {
                    self.input.board = view::draw(frame, trainer, error, is_colored);
                })?;
            }
            if event::poll(POLL_INTERVAL)? {
                needs_drawing = true;
                match self.input.handle(event::read()?, &mut self.trainer) {
                    Action::Continue => {}
                    Action::SwitchPuzzle(by) => {
                        self.file.advance(by);
                        self.load_puzzle();
                    }
                    Action::Quit(status) => return Ok(status),
                }
            }
        }
        Ok(Status::Interrupted)
    }

    fn load_puzzle(&mut self) {
        let set = |current| self.trainer.set_puzzle(current).map_err(|error| error.to_string());
        self.file_error = self.file.current().and_then(set).err();
    }
}
