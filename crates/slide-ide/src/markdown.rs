//! Pieces of Markdown, written so that a user's text is never read as markup.

use slide_syntax::{grid_lines, printable};

/// A picture with more cells than this would not fit a hover.
const MAX_PICTURE_CELLS: usize = 32 * 32;

pub fn escaped(text: &str) -> String {
    slide_render::markdown::escaped(&printable(text))
}

pub fn bullet_list(items: &[String]) -> String {
    Vec::from_iter(items.iter().map(|item| format!("- {item}"))).join("\n")
}

/// Names hold no backtick, so they cannot end the fence.
pub fn picture<S: AsRef<str>>(rows: &[Vec<S>]) -> String {
    if rows.iter().map(Vec::len).sum::<usize>() > MAX_PICTURE_CELLS {
        return "(too large to draw here)".to_owned();
    }
    format!("```text\n{}\n```", grid_lines(rows).join("\n"))
}
