//! Edits that add, remove or comment out a whole statement.

use slide_syntax::{Edit, Span, with_line_feeds};

/// Adds a statement on a new line after the one on which `previous` ends.
pub fn insertion_after(text: &str, previous: Span, statement: &str) -> Edit {
    let rest = &text[previous.end as usize..];
    let line_end = previous.end + rest.find(['\r', '\n']).unwrap_or(rest.len()) as u32;
    let last_line_end = if line_end as usize == text.len() { "\n" } else { "" };
    Edit::insert(line_end, format!("\n{statement}{last_line_end}"))
}

/// Turns each line of a statement into a comment.
pub fn commenting_out(text: &str, statement: Span) -> Edit {
    let lines = with_line_feeds(&text[statement]);
    let comment = |line| format!("// {line}").trim_end().to_owned();
    let mut comments = Vec::from_iter(lines.split('\n').map(comment)).join("\n");
    let rest = text[statement.end as usize..].trim_start_matches([' ', '\t']);
    // Another statement on the same line must not become part of the comment.
    if !(rest.is_empty() || rest.starts_with(['\r', '\n']) || rest.starts_with("//")) {
        comments.push('\n');
    }
    Edit::replace(statement, comments)
}

/// Removes a statement, and its line end if nothing else follows it.
pub fn removal(text: &str, statement: Span) -> Edit {
    let rest = text[statement.end as usize..].trim_start_matches([' ', '\t']);
    let rest = ["\r\n", "\r", "\n"].iter().find_map(|end| rest.strip_prefix(end)).unwrap_or(rest);
    Edit::delete(Span::new(statement.start, (text.len() - rest.len()) as u32))
}
