//! Blocks' names, short enough for a cell of a text diagram.

use std::collections::HashSet;

use slide_model::Puzzle;
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

const DEFAULT_WIDTH: usize = 6;
const MAX_WIDTH: usize = 16;

/// A short name for each block. The width grows until different names stay distinguishable.
pub fn abbreviated_names(puzzle: &Puzzle) -> Vec<String> {
    let names = || puzzle.blocks().iter().map(|block| block.name.as_str());
    let within = |width| names().map(move |name| elided(name, width));
    let distinct = names().collect::<HashSet<&str>>().len();
    let width = (DEFAULT_WIDTH..MAX_WIDTH)
        .find(|&width| within(width).collect::<HashSet<String>>().len() == distinct);
    within(width.unwrap_or(MAX_WIDTH)).collect()
}

/// Related names mostly differ at the start or the end, so the middle is left out.
fn elided(name: &str, width: usize) -> String {
    if name.width() <= width {
        return name.to_owned();
    }
    let (head, used) = name.unicode_truncate(width / 2);
    format!("{head}…{}", name.unicode_truncate_start(width - used - 1).0)
}
