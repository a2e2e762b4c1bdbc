//! `slidec fmt`, as edits to only the lines that change, so that the cursor and marks do not move.

use imara_diff::{Algorithm, Diff, Hunk, InternedInput};
use slide_syntax::{Edit, LineIndex, Span};

use crate::snapshot::{BYTE_ORDER_MARK, Snapshot};

/// `None` if the text has syntax errors.
pub fn format(snapshot: &Snapshot) -> Option<Vec<Edit>> {
    let text = snapshot.text();
    let prefix = if snapshot.has_byte_order_mark { BYTE_ORDER_MARK } else { "" };
    let old = format!("{prefix}{}", &text[prefix.len()..]);
    let new = format!("{prefix}{}", slide_syntax::format(text, snapshot.document.tree())?);
    let (old_index, new_index) = (snapshot.lines(), &LineIndex::new(&new));

    let mut input = InternedInput::default();
    input.update_before(split_lines(&old, old_index));
    input.update_after(split_lines(&new, new_index));
    let edit = |hunk: Hunk| {
        let new_lines = &new[span_of_lines(&new, new_index, hunk.after).range()];
        // The line ends of an edit are LF until it is applied.
        let new_lines = new_lines.replace("\r\n", "\n").replace('\r', "\n");
        Edit::replace(span_of_lines(&old, old_index, hunk.before), new_lines)
    };
    Some(Diff::compute(Algorithm::Myers, &input).hunks().map(edit).collect())
}

/// The lines with their line ends. The diff crate's own splitting does not end a line at a lone CR.
fn split_lines<'a>(text: &'a str, index: &LineIndex) -> impl Iterator<Item = &'a str> {
    let lines = (0..).map(|line| &text[span_of_lines(text, index, line..line + 1)]);
    lines.take_while(|line| !line.is_empty())
}

fn span_of_lines(text: &str, index: &LineIndex, lines: std::ops::Range<u32>) -> Span {
    Span::new(index.line(text, lines.start).start, index.line(text, lines.end).start)
}
