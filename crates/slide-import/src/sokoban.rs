//! Sokoban levels in the usual symbols, alone or as a collection with titles and comments.
//!
//! `#` is a wall, `@` the player, `$` a box and `.` a goal. `+` and `*` are the player and a box on a goal,
//! and a space, `-` or `_` is floor.

use std::collections::BTreeSet;

use slide_model::{Cell, Class, MAX_SIDE, Metric, Placement, Shape, Terrain};

use crate::builder::{PuzzleBuilder, block};
use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::{Line, single_spaced};
use crate::outcome::{ImportedPuzzle, Outcome};

/// A title may take a line for its number and another for its name.
const MAX_TITLE_LINES: usize = 2;

pub fn has_signature(lines: &[Line]) -> bool {
    single_spaced(lines).split(|line| !is_row(line)).any(is_level)
}

pub fn read(lines: &[Line], context: &mut ImportContext) -> Vec<Outcome> {
    let lines = single_spaced(lines);
    // There is a text, perhaps empty, before each level and after the last.
    let (mut levels, mut texts) = (Vec::new(), vec![Vec::new()]);
    for run in lines.chunk_by(|a, b| is_row(a) && is_row(b)) {
        let is_picture =
            is_row(run[0]) && (is_level(run) || run.len() > 2 && run[0].text.contains('#'));
        if is_picture {
            levels.push(run);
            texts.push(Vec::new());
        } else {
            texts[levels.len()].extend(run);
        }
    }

    // Some collections put the details of a level after it, and so the last level has them there too.
    let last = &texts[levels.len()];
    let has_fields_after = ["title", "author"].iter().any(|key| field(last, key).is_some());
    let has_titles_after =
        texts[1..].iter().all(|text| text.first().is_some_and(|line| !line.is_blank()))
            && texts[0].last().is_none_or(|line| line.is_blank());
    let mut used = BTreeSet::new();
    let mut outcomes = Vec::new();
    for (index, rows) in levels.into_iter().enumerate() {
        let own = &texts[index + usize::from(has_fields_after)];
        let title = match field(own, "title") {
            Some(title) => vec![title],
            None if has_titles_after => bare_title(texts[index + 1].split(|it| it.is_blank())),
            None => bare_title(texts[index].rsplit(|it| it.is_blank())),
        };
        let author = field(own, "author").or_else(|| field(&texts[0], "author"));
        used.extend(title.iter().chain(&author).map(|(line, _)| *line));
        let name =
            (!title.is_empty()).then(|| Vec::from_iter(title.iter().map(|it| it.1)).join(" "));
        let author = author.map(|(_, author)| author.to_owned());
        outcomes.push(level(rows, context).map(|found| ImportedPuzzle { name, author, ..found }));
    }
    for line in
        texts.iter().flatten().filter(|line| !line.is_blank() && !used.contains(&line.number))
    {
        context.assume(
            line.message("this line and others like it were taken for comments, and left out"),
        );
    }
    outcomes
}

/// The number and the value of the last line such as `Title: Duh`.
fn field<'a>(text: &[&'a Line], key: &str) -> Option<(usize, &'a str)> {
    text.iter().rev().find_map(|line| {
        let (own, value) = words_of(line).split_once(':')?;
        (own.trim().eq_ignore_ascii_case(key) && !value.trim().is_empty())
            .then(|| (line.number, value.trim()))
    })
}

/// The lines of the nearest paragraph, if that is short enough to be a title.
fn bare_title<'a: 'p, 'p>(
    mut paragraphs: impl Iterator<Item = &'p [&'a Line]>,
) -> Vec<(usize, &'a str)> {
    let lines = paragraphs.find(|it| !it.is_empty()).unwrap_or_default();
    let is_title =
        |line: &&&Line| !line.text.contains(':') && line.text.contains(char::is_alphanumeric);
    let title =
        Vec::from_iter(lines.iter().filter(is_title).map(|&line| (line.number, words_of(line))));
    if title.len() > MAX_TITLE_LINES { Vec::new() } else { title }
}

fn words_of(line: &Line) -> &str {
    line.text.trim_matches([' ', '\t', ';', '\'', '"', ',', '#'])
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
                match symbol.to_digit(10) {
                    Some(digit) => {
                        count = Some((10 * count.unwrap_or(0) + digit as usize).min(10 * MAX_SIDE));
                    }
                    None if "\"'[]".contains(symbol) => {
                        return Err(line.message("write one row of the level on each line"));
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
