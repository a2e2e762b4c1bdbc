//! Finds the boards in a text of numbered tiles.

use std::collections::HashSet;

use super::extra_numbers::{remove_index_and_length, sized_board};
use super::goals;
use super::lists::{self, OPENERS};
use super::numbered;
use super::rows::{
    BoardRows, Row, WALL, board_on_one_line, boards_of_rows, is_compact, row, row_separator,
    tatham_board, tile, without_empty_columns,
};
use crate::context::ImportContext;
use crate::lines::{Line, most_lines_match, opening_lines};
use crate::outcome::Outcome;
use crate::outline::Part;
use crate::tile_target::TileTarget;

pub fn resembles(lines: &[Line]) -> bool {
    let rows = opening_lines(lines)
        .into_iter()
        .filter(|line| is_data(line) || words(line).any(is_compact));
    let rows: Vec<String> = rows.map(|line| String::from_iter(line.compact_row())).collect();
    let has_compact_rows =
        (2..=3).any(|height| rows.get(..height).is_some_and(|it| is_compact(&it.concat())));
    let has_several = |line: &Line| words(line).count() > 1 || line.text.contains(OPENERS);
    let is_list = most_lines_match(lines, |line| words(line).any(is_compact));
    most_lines_match(lines, is_data)
        && (lines.iter().any(has_several) || has_compact_rows || is_list)
        && !has_many_repeats(lines)
}

/// Pictures of larger blocks repeat their numbers along a row, and tiles do not.
fn has_many_repeats(lines: &[Line]) -> bool {
    let (mut all, mut distinct) = (0, 0);
    for line in opening_lines(lines) {
        // A line of lists may hold several boards, so each list is counted by itself.
        for list in line.text.split(OPENERS) {
            let tiles = list
                .split(|it: char| !it.is_ascii_digit())
                .filter(|it| !it.is_empty() && tile(it) != Some(0));
            all += tiles.clone().count();
            distinct += tiles.collect::<HashSet<&str>>().len();
        }
    }
    3 * distinct < 2 * all
}

/// The words between separators, leaving out any `board =` before a list.
fn words(line: &Line) -> impl Iterator<Item = &str> {
    let text = &line.text[line.text.find('[').unwrap_or(0)..];
    text.split(|separator: char| " \t,;/\"'[](){}".contains(separator))
        .filter(|word| !word.is_empty())
}

pub fn is_data(line: &Line) -> bool {
    let is_digits = |word: &str| {
        word.contains(|it: char| it.is_ascii_digit())
            && word.chars().all(|it| it.is_ascii_digit() || "_-*xX".contains(it))
    };
    let tiles =
        words(line).filter(|word| tile(word).is_some() || is_digits(word) || *word == WALL).count();
    2 * tiles > words(line).count() || words(line).next().is_none() || tatham_board(line).is_some()
}

pub fn read(part: Part, context: &mut ImportContext) -> Vec<Outcome> {
    let starts = boards(part.lines, context);
    if let Some(lines) = part.goal {
        return match goals::labelled(boards(lines, context), lines[0].number) {
            Ok(goal) => {
                starts.into_iter().map(|it| numbered::with_goal(&it?, &goal, context)).collect()
            }
            Err(error) => vec![Err(error)],
        };
    }
    // The goal is part of Tatham's game, so it is no assumption.
    let is_tatham = part.lines.iter().any(|line| tatham_board(line).is_some());
    if let ([Ok(first), Ok(second)], false) = (&starts[..], is_tatham)
        && let Some(outcome) = goals::unlabelled([first, second], part.lines, context)
    {
        return vec![outcome];
    }
    let puzzle =
        |rows: BoardRows| numbered::puzzle(&rows?, TileTarget::Ordered, !is_tatham, context);
    starts.into_iter().map(puzzle).collect()
}

fn boards(lines: &[Line], context: &mut ImportContext) -> Vec<BoardRows> {
    let data = context.data_lines(lines, is_data);
    if data.is_empty() {
        Vec::new()
    } else if data.iter().any(|line| tatham_board(line).is_some()) {
        data.iter()
            .map(|line| tatham_board(line).unwrap_or_else(|| board_on_one_line(line)))
            .collect()
    } else if data.iter().any(|line| line.text.contains(OPENERS)) {
        lists::boards(&data)
    } else if data.iter().any(|line| row_separator(line).is_some()) {
        data.iter().map(|line| board_on_one_line(line)).collect()
    } else {
        boards_of_lines(&data, context)
    }
}

fn boards_of_lines(lines: &[&Line], context: &mut ImportContext) -> Vec<BoardRows> {
    let mut boards = Vec::new();
    for group in groups(lines, context) {
        let mut rows = without_empty_columns(group.into_iter().map(row).collect());
        match sized_board(&rows)
            .or_else(|| sized_board(&without_padding(&rows)).filter(Result::is_ok))
        {
            Some(board) => boards.push(board),
            None => match remove_index_and_length(&mut rows, context) {
                Ok(()) => boards.extend(boards_of_rows(rows)),
                Err(question) => boards.push(Err(question)),
            },
        }
    }
    boards
}

fn without_padding(rows: &[Row]) -> Vec<Row> {
    let mut rows = rows.to_vec();
    rows.iter_mut().for_each(|row| row.cells.retain(|cell| !cell.is_empty()));
    rows
}

/// The lines, split at blank lines and headings if most parts are then boards of several rows.
fn groups<'a>(lines: &[&'a Line], context: &mut ImportContext) -> Vec<Vec<&'a Line>> {
    let (headings, rows): (Vec<&Line>, Vec<&Line>) =
        lines.iter().partition(|line| !is_data(line) && line.is_prose());
    // A double-spaced text has a blank line between any two rows.
    let spacing = rows.windows(2).map(|pair| pair[1].number - pair[0].number).min().unwrap_or(1);
    let groups =
        Vec::from_iter(rows.chunk_by(|a, b| b.number - a.number == spacing).map(<[&Line]>::to_vec));
    let is_board = |group: &&Vec<&Line>| {
        let has_one = |line: &&Line| {
            words(line).any(|word| {
                tile(word) == Some(1)
                    || word.len() <= 3 && words(line).count() == 1 && word.contains('1')
            })
        };
        group.len() > 1 && group.iter().any(has_one)
    };
    if groups.len() < 2 || 2 * groups.iter().filter(is_board).count() <= groups.len() {
        return vec![lines.to_vec()];
    }
    headings.into_iter().for_each(|heading| context.skip_title(heading));
    groups
}
