//! Writes beside each opening of a drawing in characters which blocks may use it.

use slide_model::{Cell, Direction, Exit};
use unicode_width::UnicodeWidthStr;

use crate::scene::Scene;
use crate::signs::Waiter;
use crate::styled_text::{CellStyle, StyledText, centred};

/// An opening in the rim, with the words to write beside it.
type Label = (Exit, Vec<String>);

/// A label at the side wraps at this width if its opening is tall enough.
const SIDE_WIDTH: usize = 5;

/// Widens the drawing, whose cells take `pitch` columns each. Returns how many columns it adds on
/// the left, and how many lines at the top.
pub(crate) fn add_opening_labels(
    scene: &Scene,
    position: Option<&[Cell]>,
    rows: &mut Vec<Vec<StyledText>>,
    pitch: usize,
) -> [usize; 2] {
    let labels = Vec::from_iter(scene.openings.iter().filter(|it| it.stretch.line.is_none()).map(
        |opening| {
            let mut words =
                Vec::from_iter(scene.opening_label(&opening.users).into_iter().map(String::from));
            // The room for a sign is kept while the door is open, so that the board does not jump.
            if let Some(position) = position.filter(|_| !opening.conditions.is_empty()) {
                let sign =
                    scene.sign(Waiter::Door(opening), position).map(|sign| format!("[{sign}]"));
                words.push(centred(
                    &sign.unwrap_or_default(),
                    scene.sign_width(Waiter::Door(opening)) + 2,
                ));
            }
            (opening.stretch, words)
        },
    ));
    if labels.is_empty() {
        return [0, 0];
    }
    let plain = |text: String| StyledText { text, style: CellStyle::Line };
    let [top, bottom] =
        [Direction::Up, Direction::Down].map(|edge| lines_beyond(&labels, edge, pitch));
    let [left, right] =
        [Direction::Left, Direction::Right].map(|edge| column_beside(&labels, edge, rows.len()));
    let [left_width, right_width] = [&left, &right].map(|lines| {
        lines.iter().map(|it| it.width() + usize::from(!it.is_empty())).max().unwrap_or(0)
    });
    let padding = |text: &str, width: usize| " ".repeat(width.saturating_sub(text.width()));
    for ((row, left), right) in rows.iter_mut().zip(left).zip(right) {
        let left = if left.is_empty() { left } else { left + " " };
        let right = if right.is_empty() { right } else { format!(" {right}") };
        row.insert(0, plain(padding(&left, left_width) + &left));
        row.push(plain(right.clone() + &padding(&right, right_width)));
    }
    let width: usize = rows[0].iter().map(|segment| segment.text.width()).sum();
    let full_row = |line: String| {
        let line = " ".repeat(left_width) + &line;
        vec![plain(line.clone() + &padding(&line, width))]
    };
    let top_lines = top.len();
    rows.splice(..0, top.into_iter().rev().map(full_row));
    rows.extend(bottom.into_iter().map(full_row));
    [left_width, top_lines]
}

/// The lines above or below the board, the nearest first.
fn lines_beyond(labels: &[Label], edge: Direction, pitch: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for &(Exit { first, last, .. }, ref names) in labels.iter().filter(|label| label.0.edge == edge)
    {
        let (start, width) = (first as usize * pitch + 1, (last - first + 1) as usize * pitch - 1);
        let mut label = packed(names, width);
        if edge == Direction::Up {
            label.reverse();
        }
        lines.resize(lines.len().max(label.len()), String::new());
        for (line, part) in lines.iter_mut().zip(label) {
            *line += &(" ".repeat(start.saturating_sub(line.width())) + &centred(&part, width));
        }
    }
    lines
}

/// The text beside each line of the board.
fn column_beside(labels: &[Label], edge: Direction, height: usize) -> Vec<String> {
    let mut lines = vec![String::new(); height];
    for &(Exit { first, last, .. }, ref names) in labels.iter().filter(|label| label.0.edge == edge)
    {
        let room = 2 * (last - first) as usize + 1;
        let mut labels = (SIDE_WIDTH..).map(|width| packed(names, width));
        let label = labels.find(|label| label.len() <= room).unwrap_or_default();
        let start = 2 * first as usize + 1 + (room - label.len()) / 2;
        lines[start..].iter_mut().zip(label).for_each(|(line, part)| *line = part);
    }
    lines
}

/// As many names on each line as fit. No name is ever split.
fn packed(names: &[String], width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for name in names {
        match lines.last_mut().filter(|line| line.width() + 1 + name.width() <= width) {
            Some(line) => *line += &format!(" {name}"),
            None => lines.push(name.clone()),
        }
    }
    lines
}
