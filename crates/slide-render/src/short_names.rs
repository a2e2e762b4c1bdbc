//! Blocks' names, short enough for a cell of a text diagram.

use std::collections::{HashMap, HashSet};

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
    if let Some(width) = width {
        return within(width).collect();
    }
    // Long names that differ only in the middle get a number each.
    let mut numbers: HashMap<&str, usize> = HashMap::new();
    let numbered = names().map(|name| {
        let next = numbers.len() + 1;
        match name.width() <= DEFAULT_WIDTH {
            true => name.to_owned(),
            false => {
                format!("{}~{}", elided(name, DEFAULT_WIDTH), numbers.entry(name).or_insert(next))
            }
        }
    });
    numbered.collect()
}

/// Related names mostly differ at the start or the end, so the middle is left out.
fn elided(name: &str, width: usize) -> String {
    if name.width() <= width {
        return name.to_owned();
    }
    let (head, used) = name.unicode_truncate(width / 2);
    format!("{head}…{}", name.unicode_truncate_start(width - used - 1).0)
}
