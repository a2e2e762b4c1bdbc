//! Parses Jimslide's commands, one to a line. Its pairs are `(x,y)`, and axis 0 is x.

use slide_model::{Cell, MAX_SIDE};

use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::{Line, backticked};

/// These commands only control searching and printing, so they are ignored.
const SEARCH_SETTINGS: &[&str] = &[
    "bigmem",
    "bigstorage",
    "cachepercent",
    "checkfulltree",
    "cutoff",
    "directed",
    "diskthreads",
    "hexprint",
    "noconcurrent",
    "nograph",
    "numthreads",
    "numworkfiles",
    "smallmem",
    "uselabels",
    "useletters",
    "winonly",
];

pub enum Command {
    Size(usize, usize),
    Piece(i64, Vec<Cell>),
    Lock(usize, i64),
    Walls(Vec<Cell>),
    Put(i64, Cell, Option<char>),
    Win(i64, Cell),
}

impl Command {
    /// Commands are executed by phase, because each depends only on those of earlier phases, and a
    /// file may list them in any order.
    pub fn phase(&self) -> u8 {
        match self {
            Self::Size(..) | Self::Piece(..) => 0,
            Self::Lock(..) | Self::Walls(_) => 1,
            Self::Put(..) => 2,
            Self::Win(..) => 3,
        }
    }
}

fn keyword(line: &Line) -> Option<(String, &str)> {
    let (word, rest) = line.text.split_once(':')?;
    Some((word.trim_matches([' ', '\t', '"']).to_ascii_lowercase(), rest))
}

pub fn resembles(lines: &[Line]) -> bool {
    lines
        .iter()
        .filter_map(keyword)
        .any(|(word, _)| ["xsize", "ysize", "piece", "put"].contains(&word.as_str()))
}

/// The commands, each with the number of its line.
pub fn read(
    lines: &[Line],
    context: &mut ImportContext,
) -> Result<Vec<(usize, Command)>, LineMessage> {
    let lines: Vec<Line> =
        lines.iter().filter(|it| !it.text.trim_start().starts_with('!')).cloned().collect();
    let is_data = |line: &Line| {
        keyword(line).is_some_and(|(word, rest)| {
            SEARCH_SETTINGS.contains(&word.as_str()) || integers(rest).is_ok()
        })
    };
    let mut commands = Vec::new();
    for line in context.data_lines(&lines, is_data) {
        let command = command(line).map_err(|message| line.message(message))?;
        commands.extend(command.map(|command| (line.number, command)));
    }
    Ok(commands)
}

fn command(line: &Line) -> Result<Option<Command>, String> {
    let (word, rest) = keyword(line).ok_or("expected a command such as `put: 1 (0,0)`")?;
    if SEARCH_SETTINGS.contains(&word.as_str()) {
        return Ok(None);
    }
    // A piece's name may be a character that starts a comment.
    let code = rest.split(['!', '#']).next().unwrap_or_default();
    let (code, name) = match code.find('\'') {
        Some(quote) => (&code[..quote], rest[quote + 1..].chars().next()),
        None => (code, None),
    };
    let axis = usize::from(word.starts_with('y') || word.ends_with('y'));
    let form = match word.as_str() {
        "xstep" | "ystep" => {
            return Err(format!("`{word}` cannot be imported: a block may stop after any step"));
        }
        "xsize" | "ysize" | "lockx" | "locky" => "N",
        "piece" => "N (x,y) (x,y) …",
        "put" | "win" => "N (x,y)",
        "wall" => "(x,y)",
        "hwall" => "y (x1,x2)",
        "vwall" => "x (y1,y2)",
        _ => return Err(format!("{} is not a Jimslide command", backticked(&word))),
    };
    let line_of = |a: i64, b: i64| Ok::<_, String>(coordinate(a.min(b))?..=coordinate(a.max(b))?);
    Ok(Some(match (word.as_str(), &integers(code)?[..]) {
        ("xsize" | "ysize", &[side]) if side > 0 => Command::Size(axis, side as usize),
        ("lockx" | "locky", &[kind]) => Command::Lock(axis, kind),
        ("piece", [kind, pairs @ ..]) if !pairs.is_empty() && pairs.len() % 2 == 0 => {
            Command::Piece(
                *kind,
                pairs.chunks(2).map(|it| cell(it[0], it[1])).collect::<Result<_, _>>()?,
            )
        }
        ("put", &[kind, x, y]) => Command::Put(kind, cell(x, y)?, name),
        ("win", &[kind, x, y]) => Command::Win(kind, cell(x, y)?),
        ("wall", &[x, y]) => Command::Walls(vec![cell(x, y)?]),
        ("hwall", &[y, a, b]) => {
            Command::Walls(line_of(a, b)?.map(|x| cell(x.into(), y)).collect::<Result<_, _>>()?)
        }
        ("vwall", &[x, a, b]) => {
            Command::Walls(line_of(a, b)?.map(|y| cell(x, y.into())).collect::<Result<_, _>>()?)
        }
        _ => return Err(format!("expected `{word}: {form}`")),
    }))
}

fn integers(text: &str) -> Result<Vec<i64>, String> {
    let code = text.split(['!', '#', '\'']).next().unwrap_or_default();
    let words = code.split([' ', '\t', '(', ')', ',', ';', '"']).filter(|word| !word.is_empty());
    words
        .map(|word| word.parse().map_err(|_| format!("{} is not a whole number", backticked(word))))
        .collect()
}

fn coordinate(number: i64) -> Result<i16, String> {
    let is_in_range = number.unsigned_abs() <= MAX_SIDE as u64;
    is_in_range.then_some(number as i16).ok_or(format!("{number} is off any board"))
}

fn cell(x: i64, y: i64) -> Result<Cell, String> {
    Ok(Cell::new(coordinate(y)?, coordinate(x)?))
}
