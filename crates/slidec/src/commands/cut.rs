//! `slidec cut`: the parts of a physical puzzle.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueEnum};
use slide_api::CutOptions;
use slide_syntax::counted;

use crate::output::{Console, Content, DiagnosticFormat, OutputFlag, OutputFormat, Reporter};
use crate::single_puzzle::{only_one, read};
use crate::status::Status;

#[derive(Args)]
pub struct Arguments {
    /// The puzzle's file, or - for standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The puzzle's name, if the file has several
    #[arg(long, value_name = "NAME")]
    puzzle: Option<String>,
    /// [default: by the ending of --output, or else svg]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    sizes: Sizes,
}

#[derive(Args)]
#[command(next_help_heading = "Sizes, in millimetres")]
struct Sizes {
    /// The side of a cell
    #[arg(long, value_name = "MM", default_value = "20", value_parser = millimetres, allow_negative_numbers = true)]
    cell: f64,
    /// The height of every part in STL
    #[arg(long, value_name = "MM", default_value = "4", value_parser = millimetres, allow_negative_numbers = true)]
    thickness: f64,
    /// The whole gap between two neighbouring blocks
    #[arg(long, value_name = "MM", default_value = "0.4", value_parser = millimetres, allow_negative_numbers = true)]
    clearance: f64,
    /// The whole width of the cut in SVG and DXF
    #[arg(long, value_name = "MM", default_value = "0.15", value_parser = millimetres, allow_negative_numbers = true)]
    kerf: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// For a laser cutter: red lines to cut, and blue lines to engrave
    Svg,
    /// The same, for CAD programs
    Dxf,
    /// For a 3D printer: a closed solid for each part
    Stl,
}

impl OutputFormat for Format {
    fn content(self) -> Content {
        match self {
            Self::Svg => Content::Svg,
            Self::Dxf => Content::Dxf,
            Self::Stl => Content::Stl,
        }
    }
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let Arguments { file, puzzle: name, output, sizes, .. } = arguments;
    let (format, destination) = output.choose(arguments.format, Format::Svg)?;
    if format == Format::Stl && output.path.is_none() && io::stdout().is_terminal() {
        return Err(io::Error::other("STL is not text; write it to a file with `--output`"));
    }
    let console = Console::new(color, destination);
    console.check_destination([file].into_iter())?;
    let mut reporter = Reporter::new(console, DiagnosticFormat::HumanOnStderr);
    let puzzles = read(file.clone(), name.as_ref(), &mut reporter)?;
    if reporter.errors > 0 {
        return Ok(reporter.abandon());
    }
    let puzzle = only_one(puzzles, file, name.as_ref())?;
    let options = CutOptions::default().cell(sizes.cell).thickness(sizes.thickness);
    let parts = match puzzle.cut(&options.clearance(sizes.clearance).kerf(sizes.kerf)) {
        Ok(parts) => parts,
        Err(error) => return reporter.puzzle_error(&puzzle, &error).map(|()| reporter.abandon()),
    };
    reporter.console.print_bytes(&match format {
        Format::Svg => parts.to_svg().into_bytes(),
        Format::Dxf => parts.to_dxf().into_bytes(),
        Format::Stl => parts.to_stl(),
    })?;
    let [width, height] = parts.sheet_size().map(f64::ceil);
    reporter
        .note(&format!("{} on a sheet of {width} × {height} mm", counted(parts.count(), "part")))?;
    parts.caveats().iter().try_for_each(|caveat| reporter.note(caveat))?;
    reporter.finish()
}

fn millimetres(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix("mm").unwrap_or(text).trim();
    number.parse().map_err(|_| "expected millimetres, such as 20 or 0.4")
}
