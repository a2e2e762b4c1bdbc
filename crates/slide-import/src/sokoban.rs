//! Recognises Sokoban, so that its boxes are not taken for blocks that slide by themselves.

use crate::line_message::LineMessage;
use crate::lines::{Line, single_spaced};

/// The refusal, if the text has a level in the usual symbols.
pub fn refusal(lines: &[Line]) -> Option<LineMessage> {
    let lines = single_spaced(lines);
    let level = lines.split(|line| !is_row(line)).find(|rows| is_level(rows))?;
    Some(level[0].message(
        "this is a Sokoban level, which cannot be imported: its boxes move only when a player \
         pushes them, and the .slide language has no such rule",
    ))
}

/// A level on one line has `|` or `/` between its rows, and may count repeated cells, as in `4#`.
fn is_row(line: &Line) -> bool {
    let is_one_line = line.text.contains(['|', '/']);
    let is_symbol = |symbol: char| {
        "#@+$*.-_ \t\"',;[]|/".contains(symbol) || is_one_line && symbol.is_ascii_digit()
    };
    !line.is_blank() && line.text.chars().all(is_symbol)
}

/// The test is loose, so that a level with a mistake is refused too. GNOME Klotski has `*` and `.`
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
