//! Rush Hour boards, one on each line as in Michael Fogleman's database, which has the moves before
//! the board and the reachable states after it.

use slide_model::{Claim, Interval, Metric, Statistic};

use super::lot::{Lot, not_a_symbol};
use super::red_car::RedCarHints;
use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::{Line, backticked, most_lines_match, number};
use crate::outcome::{ImportedPuzzle, Outcome};

/// The test is loose, so that a mistyped board is reported rather than skipped as a title.
fn looks_like_board(word: &str) -> bool {
    let count = |test: fn(&char) -> bool| word.chars().filter(test).count();
    // A short word with digits is more often a number or a code.
    if word.len() >= 25 && count(|cell| ".-_0".contains(*cell)) > 2 {
        return 4 * count(|cell| cell.is_ascii_alphanumeric() || ".-_".contains(*cell))
            >= 3 * word.len()
            && word.contains(char::is_alphanumeric);
    }
    word.len() >= 9
        && word.contains(['o', '.', '-'])
        && word.contains(char::is_alphabetic)
        && 4 * count(|cell| cell.is_ascii_uppercase() || "ox.-".contains(*cell)) >= 3 * word.len()
}

fn is_data(line: &Line) -> bool {
    line.text.split([' ', '\t', ',', ';', '"']).any(looks_like_board)
}

pub fn resembles(lines: &[Line]) -> bool {
    let is_long_or_square = |word: &str| {
        !word.contains('/')
            && !word.contains("##")
            && (word.len() > 30 || word.len().isqrt().pow(2) == word.len())
    };
    most_lines_match(lines, |line| {
        let mut words = line.text.split([' ', '\t', ',', ';', '"']);
        words.any(|word| looks_like_board(word) && is_long_or_square(word))
    })
}

pub fn read(lines: &[Line], context: &mut ImportContext) -> Vec<Outcome> {
    let lines = context.data_lines(lines, is_data);
    lines.iter().map(|line| puzzle(line, lines.len() > 1, context)).collect()
}

/// The fields of a line of the database. The generator adds a fourth, which is left out.
fn fields(line: &Line) -> Vec<String> {
    let is_counts = |word: &str| word.chars().all(|it| it.is_ascii_digit() || it == ',');
    let unquoted = line.text.replace('"', "");
    let words = Vec::from_iter(unquoted.split_whitespace().map(String::from));
    if matches!(&words[..], [_, board, _, counts] if looks_like_board(board) && is_counts(counts)) {
        return words[..3].to_vec();
    }
    let mut fields = line.fields();
    fields.retain(|field| !field.is_empty());
    match &fields[..] {
        // A spreadsheet that was given the whole line holds it in one cell.
        [_] => line.words(),
        [_, board, _, counts]
            if looks_like_board(board) && is_counts(counts) && counts.contains(',') =>
        {
            fields[..3].to_vec()
        }
        _ => fields,
    }
}

fn puzzle(line: &Line, is_one_of_several: bool, context: &mut ImportContext) -> Outcome {
    let fields = fields(line);
    let is_board = |field: &String| field.contains(char::is_alphabetic) || looks_like_board(field);
    let board =
        fields.iter().position(|it| looks_like_board(it)).or(fields.iter().position(is_board));
    let board = board.ok_or_else(|| line.message("there is no board on this line"))?;
    let others = fields[..board].iter().chain(&fields[board + 1..]);
    let count = |field: &String| {
        grouped_number(field)
            .ok_or_else(|| line.message(format!("{} is not a whole number", backticked(field))))
    };
    let (moves, states) = match others.map(count).collect::<Result<Vec<u64>, _>>()?[..] {
        [] => (None, None),
        [moves] if board > 0 => (Some(moves), None),
        [states] => (None, Some(states)),
        // A solution has fewer moves than there are states, however the columns are ordered.
        [a, b] => (Some(a.min(b)), Some(a.max(b))),
        _ => return Err(line.message("expected the moves, the board and the states, and no more")),
    };
    let moves = moves.map(|moves| Claim::Moves(Metric::Straight, Interval::exactly(moves)));
    let states = states.map(|states| Claim::Graph(Statistic::States, Interval::exactly(states)));
    let claims: Vec<Claim> = moves.into_iter().chain(states).collect();
    let is_database = !claims.is_empty() || fields[board].matches('o').count() > 3;
    let lot = lot(line, &fields[board], context)?;
    let found = lot.with_red_car(RedCarHints { is_database, is_one_of_several }, context)?;
    Ok(ImportedPuzzle { claims, ..found })
}

/// Counts are whole numbers, so punctuation before three digits can only be a thousands separator.
fn grouped_number(field: &str) -> Option<u64> {
    let groups: Vec<&str> = field.split([',', '.', ' ', '\'']).collect();
    let is_grouped = groups[1..].iter().all(|group| group.len() == 3);
    if is_grouped { number(&groups.concat()) } else { number(field) }
}

fn lot(line: &Line, board: &str, context: &mut ImportContext) -> Result<Lot, LineMessage> {
    if let Some(invalid) = board.chars().find(|cell| !cell.is_ascii_graphic()) {
        return Err(line.message(not_a_symbol(&invalid.to_string())));
    }
    let (count, side) = (board.len(), board.len().isqrt());
    if side * side != count {
        let message = format!("the board has {count} cells, which is not a square number");
        return Err(line.message(message));
    }
    let symbols = Vec::from_iter((0..count).map(|at| &board[at..=at]));
    Lot::of(vec![line.number; side], &symbols, context)
}
