//! Pieces of Markdown, written so that a user's text is never read as markup.

use slide_syntax::{grid_lines, printable};

/// A picture with more cells than this would not fit a hover.
const MAX_PICTURE_CELLS: usize = 32 * 32;

pub(crate) fn escaped(text: &str) -> String {
    slide_render::markdown::escaped(&printable(text))
}

pub(crate) fn bullet_list(items: &[String]) -> String {
    Vec::from_iter(items.iter().map(|item| format!("- {item}"))).join("\n")
}

/// Names hold no backtick, so they cannot end the fence.
pub(crate) fn picture<S: AsRef<str>>(rows: &[Vec<S>]) -> String {
    if rows.iter().map(Vec::len).sum::<usize>() > MAX_PICTURE_CELLS {
        return "(too large to draw here)".to_owned();
    }
    format!("```text\n{}\n```", grid_lines(rows).join("\n"))
}

/// The Markdown of this crate without its markup, for an editor that shows only plain text.
pub fn to_plain_text(markdown: &str) -> String {
    let (mut lines, mut is_in_fence) = (Vec::new(), false);
    for line in markdown.lines() {
        match line.starts_with("```") {
            true => is_in_fence = !is_in_fence,
            false if is_in_fence => lines.push(line.to_owned()),
            false => lines.push(without_inline_markup(line)),
        }
    }
    lines.join("\n")
}

/// Backticks are kept, since they read well as quotes.
fn without_inline_markup(line: &str) -> String {
    let (mut plain, mut is_in_code, mut characters) = (String::new(), false, line.chars());
    while let Some(character) = characters.next() {
        is_in_code ^= character == '`';
        match character {
            '\\' if !is_in_code => plain.extend(characters.next()),
            '*' if !is_in_code => {}
            _ => plain.push(character),
        }
    }
    plain
}
