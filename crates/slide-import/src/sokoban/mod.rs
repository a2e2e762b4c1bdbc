//! Sokoban levels in the usual symbols, alone or as a collection with titles and comments.
//!
//! `#` is a wall, `@` the player, `$` a box and `.` a goal. `+` and `*` are the player and a box on a goal,
//! and a space, `-` or `_` is floor.

mod credits;

use std::collections::BTreeSet;

use slide_model::{Cell, Class, MAX_SIDE, Metric, Placement, Shape, Terrain};

use self::credits::Credit;
use crate::builder::{PuzzleBuilder, block};
use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::{Line, single_spaced};
use crate::outcome::{ImportedPuzzle, Outcome};

/// In more strange symbols than this, the text is more likely to be in another format than mistyped.
const MAX_TYPING_ERRORS: usize = 2;
const SYMBOLS: &str = "#@+$*.-_ ";

pub fn has_signature(lines: &[Line]) -> bool {
    let is_nearly_clean = |rows: &[&Line]| {
        let strange = rows.iter().filter(|row| !is_row(row)).flat_map(|row| row.text.chars());
        strange.filter(|&it| !SYMBOLS.contains(it)).count() <= MAX_TYPING_ERRORS
    };
    let lines = single_spaced(lines);
    lines.split(|line| !may_be_row(line)).any(|rows| is_level(rows) && is_nearly_clean(rows))
}

pub fn read(lines: &[Line], context: &mut ImportContext) -> Vec<Outcome> {
    let lines = single_spaced(lines);
    // There is a text, perhaps empty, before each level and after the last.
    let (mut levels, mut texts) = (Vec::new(), vec![Vec::new()]);
    for run in lines.chunk_by(|a, b| may_be_row(a) && may_be_row(b)) {
        let is_picture = run.iter().any(|line| is_row(line))
            && (is_level(run) || run.len() > 2 && run[0].text.contains('#'));
        if is_picture {
            levels.push(run);
            texts.push(Vec::new());
        } else {
            texts[levels.len()].extend(run);
        }
    }
    let credits = credits::of_levels(&texts, context);
    let import = |(rows, Credit { name, author })| {
        level(rows, context).map(|found| ImportedPuzzle { name, author, ..found })
    };
    levels.into_iter().zip(credits).map(import).collect()
}

/// A line between two walls is a row even with a strange symbol, so that its level gets an error.
fn may_be_row(line: &Line) -> bool {
    let text = line.text.trim();
    let between_walls = text.strip_prefix('#').and_then(|it| it.strip_suffix('#'));
    let is_in_word = |pair: &[char]| pair.iter().all(|it| it.is_alphanumeric());
    let is_prose = |text: &str| {
        let is_framed = text.trim_matches('#').starts_with(' ') && !text.contains(['@', '$', '*']);
        is_framed && Vec::from_iter(text.chars()).windows(2).any(is_in_word)
    };
    is_row(line) || between_walls.is_some_and(|it| !is_prose(it))
}

/// A level on one line has `|` or `/` between its rows, and may count repeated cells, as in `4#`.
fn is_row(line: &Line) -> bool {
    let is_one_line = line.text.contains(['|', '/']);
    let is_symbol = |symbol: char| {
        "#@+$*.-_ \t\"',;[]|/".contains(symbol) || is_one_line && symbol.is_ascii_digit()
    };
    // A line of dashes or stars only parts the levels.
    let is_rule = line.text.len() > 8
        && ['-', '_', '*'].iter().any(|&it| line.text.trim().chars().all(|other| other == it));
    line.text.contains(['#', '@', '+', '$', '*', '.', '-', '_'])
        && !is_rule
        && line.text.chars().all(is_symbol)
}

/// The test is loose, so that a level with a mistake gets its error. GNOME Klotski has `*` and `.`
/// as well, but it gives them no player without a `$`.
fn is_level(rows: &[&Line]) -> bool {
    let count = |symbols: &[char]| rows.iter().flat_map(|row| row.text.matches(symbols)).count();
    let (players, boxes, goals) = (count(&['@', '+']), count(&['$']), count(&['.', '+']));
    match count(&['#']) {
        0 => players == 1 && boxes > 0 && boxes == goals,
        _ if boxes > 0 => players + goals > 0,
        _ => players == 1 && goals == 0 && count(&['*']) > 0,
    }
}

/// The rows of a picture, each with the line that it is on.
fn picture<'a>(lines: &[&'a Line]) -> Result<Vec<(&'a Line, Vec<char>)>, LineMessage> {
    let mut rows = Vec::new();
    for &line in lines {
        let text = match line.text.split(['"', '\'']).collect::<Vec<&str>>()[..] {
            // Source code has each row in quotes, and whatever it likes outside them.
            [_, row, _] => row.to_owned(),
            _ if line.delimiter().is_some()
                && line.fields().split_first().is_some_and(|(first, rest)| {
                    rest.iter().any(|it| it.len() > 1 || it.len() == 1 && first.len() > 1)
                }) =>
            {
                return Err(line.message(
                    "a tab or a comma could stand for any number of cells; write spaces",
                ));
            }
            _ => line.picture_row().into_iter().collect(),
        };
        for part in text.split(['|', '/']).filter(|part| !part.is_empty()) {
            let (mut row, mut count) = (Vec::new(), None);
            for symbol in part.chars() {
                match symbol.to_digit(10).filter(|_| is_row(line)) {
                    Some(digit) => {
                        count = Some((10 * count.unwrap_or(0) + digit as usize).min(10 * MAX_SIDE));
                    }
                    None if "\"'[]".contains(symbol) => {
                        return Err(line.message("write one row of the level on each line"));
                    }
                    None if !SYMBOLS.contains(symbol) => {
                        return Err(line.message(format!("`{symbol}` is no Sokoban symbol; write `#`, `@`, `+`, `$`, `*`, `.` or a space")));
                    }
                    None => row.extend(std::iter::repeat_n(symbol, count.take().unwrap_or(1))),
                }
                if row.len().max(rows.len()) > 4 * MAX_SIDE {
                    return Err(
                        line.message(format!("a board has at most {MAX_SIDE} rows and columns"))
                    );
                }
            }
            rows.push((line, row));
        }
    }
    Ok(rows)
}

fn level(lines: &[&Line], context: &mut ImportContext) -> Outcome {
    let (first, rows) = (lines[0], picture(lines)?);
    let symbol = |cell: Cell| {
        rows.get(usize::try_from(cell.row).ok()?)?
            .1
            .get(usize::try_from(cell.column).ok()?)
            .copied()
    };
    let find = |symbols: &str| {
        let cells = (0..).zip(&rows).flat_map(|(row, (_, cells))| {
            (0..cells.len() as i16).map(move |it| Cell::new(row, it))
        });
        Vec::from_iter(cells.filter(|&cell| symbol(cell).is_some_and(|it| symbols.contains(it))))
    };
    let line_of = |cell: Cell| rows[cell.row as usize].0;
    let player = match find("@+")[..] {
        [only] => only,
        [] => return Err(first.message("this Sokoban level has no player, `@`")),
        [_, second, ..] => {
            return Err(line_of(second).message("this Sokoban level has a second player"));
        }
    };

    let has_walls = !find("#").is_empty();
    let (mut inside, mut waiting) = (BTreeSet::from([player]), vec![player]);
    while let Some(cell) = waiting.pop() {
        for next in cell.neighbours() {
            match symbol(next) {
                None if has_walls => return Err(line_of(cell).message("the walls of this Sokoban level are open here; a row may have lost its leading spaces")),
                None | Some('#') => {}
                Some(_) => waiting.extend(inside.insert(next).then_some(next)),
            }
        }
    }
    // A box on a goal that the player cannot reach is a decoration.
    if let Some(stray) = find("$.").into_iter().find(|cell| !inside.contains(cell)) {
        return Err(line_of(stray).message("a box or a goal here is walled off from the player"));
    }
    let [boxes, goals] = ["$*", ".+*"]
        .map(|symbols| Vec::from_iter(find(symbols).into_iter().filter(|it| inside.contains(it))));
    if boxes.len() != goals.len() || boxes.is_empty() {
        let counts = format!("{} and {}", boxes.len(), goals.len());
        return Err(first.message(format!("a Sokoban level has as many boxes as goals, and at least one, but here they are {counts}")));
    }

    let (floor, corner) = Shape::from_cells(inside);
    let mut builder = PuzzleBuilder::new(
        first.number,
        floor.size().rows as usize,
        floor.size().columns as usize,
    )?;
    floor
        .size()
        .cells()
        .filter(|&cell| !floor.contains(cell))
        .for_each(|cell| builder.terrain[cell] = Terrain::Wall);
    let with_rule = |name: &str, cell: Cell, rule: fn(&mut Class)| {
        let mut spec = block(name, [cell - corner]);
        rule(&mut spec.class);
        spec
    };
    builder
        .blocks
        .extend(boxes.iter().map(|&cell| with_rule("$", cell, |it| it.is_passive = true)));
    builder.blocks.push(with_rule("@", player, |it| it.push_limit = 1));
    goals.iter().enumerate().for_each(|(index, &goal)| {
        builder.require_placement(index, Placement::Corner(goal - corner));
    });
    builder.finish(Some(Metric::Unit), context)
}
