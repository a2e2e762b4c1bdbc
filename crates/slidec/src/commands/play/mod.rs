//! `slidec play`: a trainer in the terminal.

mod input;
mod planner;
mod screen;
mod shelf;
mod trainer;
mod view;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, ColorChoice};
use ratatui::crossterm::event;
use slide_model::{Method, Metric};

use self::input::{Hand, Wish};
use self::planner::Planner;
use self::screen::Screen;
use self::shelf::Shelf;
use self::trainer::Trainer;
use crate::files::SourceFile;
use crate::options::{self, Limits, Selection};
use crate::output::{Console, DiagnosticFormat, Reporter};
use crate::status::Status;

const TICK: Duration = Duration::from_millis(50);
/// How often the file is read again, and a solution that plays itself moves on.
const BEAT: Duration = Duration::from_millis(350);

#[derive(Args)]
pub struct Arguments {
    /// A file, which is followed as it changes, or - for standard input
    path: PathBuf,
    /// Begin with the puzzle that stands on this line
    #[arg(long, value_name = "N")]
    line: Option<u32>,
    /// How to count moves [default: each puzzle's own metric]
    #[arg(long, value_parser = options::metric())]
    metric: Option<Metric>,
    /// How to plan [default: optimal, or quick where a proof is out of reach]
    #[arg(long, value_parser = options::method())]
    method: Option<Method>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let mut reporter = Reporter::new(Console::new(color, None), DiagnosticFormat::Aside);
    let shelf =
        Shelf::new(SourceFile::read(arguments.path.clone())?, &arguments.selection, arguments.line);
    if let Err(fault) = shelf.playable() {
        shelf.report(&mut reporter)?;
        if reporter.errors == 0 {
            return Err(io::Error::other(format!("{}: {fault}", shelf.file.name)));
        }
        return reporter.finish();
    }
    if !io::stdout().is_terminal() {
        return Err(io::Error::other(
            "`play` needs a terminal; `solve` prints a solution anywhere",
        ));
    }
    let planner = Planner::new(arguments.limits.resources(), arguments.limits.time());
    let is_colored = reporter.console.palette.colored;
    Session::new(arguments, shelf, planner)?.run(&mut Screen::enter()?, is_colored)
}

struct Session<'a> {
    arguments: &'a Arguments,
    shelf: Shelf<'a>,
    trainer: Trainer,
    hand: Hand,
    /// What is wrong with the file now. The last sound puzzle stays meanwhile.
    fault: Option<String>,
}

impl<'a> Session<'a> {
    fn new(arguments: &'a Arguments, shelf: Shelf<'a>, planner: Planner) -> io::Result<Self> {
        let setting = shelf.playable().map_err(io::Error::other)?;
        let trainer = Trainer::new(setting, arguments.metric, arguments.method, planner);
        Ok(Self { arguments, shelf, trainer, hand: Hand::default(), fault: None })
    }

    fn run(mut self, screen: &mut Screen, is_colored: bool) -> io::Result<Status> {
        let (mut last_beat, mut is_stale) = (Instant::now(), true);
        while screen.signal().is_none() {
            if last_beat.elapsed() >= BEAT {
                last_beat = Instant::now();
                is_stale |= self.trainer.beat();
                if self.shelf.reload() {
                    self.take_up();
                    is_stale = true;
                }
            }
            if self.trainer.take_news() | std::mem::take(&mut is_stale) {
                let heading = view::Heading { fault: self.fault.as_deref(), is_colored };
                screen
                    .draw(|frame| self.hand.board = view::draw(frame, &self.trainer, &heading))?;
            }
            if event::poll(TICK)? {
                is_stale = true;
                match self.hand.act(event::read()?, &mut self.trainer) {
                    Wish::Stay => {}
                    Wish::JobHandle(by) => {
                        self.shelf.turn(by);
                        self.take_up();
                    }
                    Wish::Leave(status) => return Ok(status),
                }
            }
        }
        Ok(Status::Interrupted)
    }

    fn take_up(&mut self) {
        let outcome = self
            .shelf
            .playable()
            .map(|setting| self.trainer.take_up(setting, self.arguments.metric));
        self.fault = outcome.err();
    }
}
