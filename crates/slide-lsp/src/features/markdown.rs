//! Markdown in which users' text stays text.

use slide_syntax::{grid_lines, printable};

/// A picture with more cells than this would not fit a hover.
const MOST_CELLS: usize = 32 * 32;

pub fn escaped(text: &str) -> String {
    slide_render::markdown::escaped(&printable(text))
}

/// Names hold no backtick, so they cannot end the fence.
pub fn picture<S: AsRef<str>>(rows: &[Vec<S>]) -> String {
    if rows.iter().map(Vec::len).sum::<usize>() > MOST_CELLS {
        return "(too large to draw here)".to_owned();
    }
    format!("```text\n{}\n```", grid_lines(rows).join("\n"))
}
