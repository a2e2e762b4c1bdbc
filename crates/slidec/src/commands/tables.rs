//! `slidec tables`: the pattern tables in the cache folder.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::{Args, ColorChoice, Subcommand};
use slide_api::{Metric, Solver};
use slide_model::{Cell, Size};
use slide_native::machine;
use slide_syntax::{counted, printable};

use crate::interrupt::interrupt_flag;
use crate::options::LimitFlags;
use crate::output::{Console, Destination};
use crate::status::Status;
use crate::value_parsers;

#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Build the largest tables for some boards, and keep them
    Build(Build),
    /// Show the tables on disk
    List,
    /// Remove every table
    Clear,
}

#[derive(Args)]
#[command(mut_arg("time_limit", |arg| arg.help("The time for each board [default: none]")))]
struct Build {
    /// Sizes as rows x columns, of at most 32 cells
    #[arg(value_name = "BOARD", default_values = ["4x4", "5x5"], value_parser = board)]
    boards: Vec<Size>,
    /// Where the target has its gap [default: any corner]
    #[arg(long, value_name = "ROW,COLUMN", value_parser = cell)]
    gap: Option<Cell>,
    /// The metric to build for; unit, straight and finger share their tables
    #[arg(long, default_value = "unit", value_parser = value_parsers::metric())]
    metric: Metric,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let (solver, mut console) = (Solver::default(), Console::new(color, Destination::default()));
    let folder = cache_folder()?;
    let store = solver.table_folder().expect("the default solver has the machine's folder");
    let shown = |path: &Path| printable(&path.display().to_string()).into_owned();
    let in_folder = |error: io::Error| {
        io::Error::other(format!("cannot write to {}: {error}", folder.display()))
    };
    let mut status = Status::Success;
    match &arguments.action {
        Action::Build(build) => status = build.run(&mut console, in_folder)?,
        Action::List => {
            let files = store.list();
            for file in &files {
                let path = file.path.strip_prefix(&folder).unwrap_or(&file.path);
                console.print(&format!("{:>9}  {}\n", megabytes(file.bytes), shown(path)))?;
            }
            let total = megabytes(files.iter().map(|file| file.bytes).sum());
            console.print(&format!(
                "{}, {total}, in {}\n",
                counted(files.len(), "table"),
                shown(&folder)
            ))?;
        }
        Action::Clear => {
            let freed = megabytes(store.clear().map_err(in_folder)?);
            console.print(&format!("removed {freed} from {}\n", shown(&folder)))?;
        }
    }
    console.finish().map(|()| status)
}

impl Build {
    fn run(
        &self,
        console: &mut Console,
        in_folder: impl Fn(io::Error) -> io::Error,
    ) -> io::Result<Status> {
        let gap = self.gap.unwrap_or_default();
        if let Some(board) = self.boards.iter().find(|board| !board.contains(gap)) {
            return Err(io::Error::other(format!("a {board} board has no {gap}")));
        }
        let solver = Solver::new(self.limits.for_whole_run()).with_cancel(interrupt_flag());
        for &board in &self.boards {
            let began = Instant::now();
            let outcome = solver
                .run_with_ticks(
                    || solver.install_tables(board, gap, self.metric),
                    || console.show_progress(0, &solver.progress()),
                )?
                .map_err(&in_folder)?;
            match outcome {
                Ok(bytes) => {
                    let seconds = began.elapsed().as_secs_f64();
                    console.print(&format!(
                        "{board}: {} ready in {seconds:.1} s\n",
                        megabytes(bytes)
                    ))?;
                }
                Err(limit) => {
                    console.print_to_stderr(&format!(
                        "{board}: not finished, as {}\n",
                        limit.cause()
                    ))?;
                    return Ok(Status::stopped_by(limit));
                }
            }
        }
        Ok(Status::Success)
    }
}

pub fn cache_folder() -> io::Result<PathBuf> {
    machine::cache_folder()
        .ok_or_else(|| io::Error::other("there is no cache folder: set SLIDEC_CACHE_DIR"))
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}

fn pair(text: &str, separators: &[char]) -> Option<(i16, i16)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.trim().parse::<u8>().ok()?.into(), second.trim().parse::<u8>().ok()?.into()))
}

fn board(text: &str) -> Result<Size, &'static str> {
    let size = pair(text, &['x', 'X', '×']).map(|(rows, columns)| Size::new(rows, columns));
    let size = size.ok_or("expected rows x columns, such as 4x4")?;
    let has_tables = size.rows.min(size.columns) >= 2 && (6..=32).contains(&size.area());
    has_tables
        .then_some(size)
        .ok_or("tables are for boards of 6 to 32 cells, with at least 2 rows and 2 columns")
}

fn cell(text: &str) -> Result<Cell, &'static str> {
    let (row, column) =
        pair(text, &[',']).ok_or("expected a row and a column from 1, such as 2,3")?;
    Ok(Cell::new(row - 1, column - 1))
}
