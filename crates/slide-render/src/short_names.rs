//! Blocks' names, short enough for a cell of a text diagram.

use std::collections::HashSet;

use slide_model::Puzzle;
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

const USUAL_WIDTH: usize = 6;
const GREATEST_WIDTH: usize = 16;

/// By block. The cells grow wider where different names would otherwise read alike.
pub fn abbreviated(puzzle: &Puzzle) -> Vec<String> {
    let names = || puzzle.blocks().iter().map(|block| block.name.as_str());
    let within = |width| names().map(move |name| elided(name, width));
    let distinct = names().collect::<HashSet<&str>>().len();
    let width = (USUAL_WIDTH..GREATEST_WIDTH)
        .find(|&width| within(width).collect::<HashSet<String>>().len() == distinct);
    within(width.unwrap_or(GREATEST_WIDTH)).collect()
}

/// Names of one family mostly differ at an end, so it is the middle that goes.
fn elided(name: &str, width: usize) -> String {
    if name.width() <= width {
        return name.to_owned();
    }
    let (head, used) = name.unicode_truncate(width / 2);
    format!("{head}…{}", name.unicode_truncate_start(width - used - 1).0)
}
