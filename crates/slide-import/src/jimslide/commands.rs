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

const SEPARATORS: [char; 7] = [' ', '\t', '(', ')', ',', ';', '"'];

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

pub fn has_signature(lines: &[Line]) -> bool {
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
        lines.iter().filter(|it| !it.text.trim_start().starts_with(['!', '#'])).cloned().collect();
    let is_data = |line: &Line| {
        keyword(line).is_some_and(|(word, rest)| {
            SEARCH_SETTINGS.contains(&word.as_str())
                || form(&word).is_some()
                || integers(rest, usize::MAX).is_ok()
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
    if matches!(word.as_str(), "xstep" | "ystep") {
        return Err(format!("`{word}` cannot be imported: a block may stop after any step"));
    }
    let (form, count) =
        form(&word).ok_or_else(|| format!("{} is not a Jimslide command", backticked(&word)))?;
    let (arguments, remark) = integers(rest, count)?;
    let name = remark
        .trim_start_matches(SEPARATORS)
        .strip_prefix('\'')
        .and_then(|name| name.chars().next());
    let axis = usize::from(word.starts_with('y') || word.ends_with('y'));
    let line_of = |a: i64, b: i64| Ok::<_, String>(coordinate(a.min(b))?..=coordinate(a.max(b))?);
    Ok(Some(match (word.as_str(), &arguments[..]) {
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

/// How a command's arguments are written, and the most numbers that it takes.
fn form(command: &str) -> Option<(&'static str, usize)> {
    Some(match command {
        "xsize" | "ysize" | "lockx" | "locky" => ("N", 1),
        "piece" => ("N (x,y) (x,y) …", usize::MAX),
        "put" | "win" => ("N (x,y)", 3),
        "wall" => ("(x,y)", 2),
        "hwall" => ("y (x1,x2)", 3),
        "vwall" => ("x (y1,y2)", 3),
        _ => return None,
    })
}

/// Up to `count` numbers, and the rest of the line, which Jimslide ignores. A list of pairs ends
/// at the first `)` that no `(` follows.
fn integers(mut text: &str, count: usize) -> Result<(Vec<i64>, &str), String> {
    let mut numbers = Vec::new();
    while numbers.len() < count {
        let next = text.trim_start_matches(SEPARATORS);
        let separators = &text[..text.len() - next.len()];
        let ends_list =
            count == usize::MAX && separators.contains(')') && !separators.contains('(');
        let length = next.find(|it| SEPARATORS.contains(&it) || "!#'".contains(it));
        let (word, rest) = next.split_at(length.unwrap_or(next.len()));
        if word.is_empty() || ends_list {
            break;
        }
        numbers
            .push(word.parse().map_err(|_| format!("{} is not a whole number", backticked(word)))?);
        text = rest;
    }
    Ok((numbers, text))
}

fn coordinate(number: i64) -> Result<i16, String> {
    let is_in_range = number.unsigned_abs() <= MAX_SIDE as u64;
    is_in_range.then_some(number as i16).ok_or(format!("{number} is off any board"))
}

fn cell(x: i64, y: i64) -> Result<Cell, String> {
    Ok(Cell::new(coordinate(y)?, coordinate(x)?))
}
