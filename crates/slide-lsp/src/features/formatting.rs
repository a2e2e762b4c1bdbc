//! `slidec fmt`, as edits to the lines that change, so that the cursor and marks stay put.

use std::time::Duration;

use similar::{DiffTag, TextDiff};
use tower_lsp::lsp_types::{Range, TextEdit};

use crate::snapshot::{BYTE_ORDER_MARK, Snapshot};

/// After this the edits are still right, though no longer the smallest.
const PATIENCE: Duration = Duration::from_millis(200);

/// `None` if the text has syntax errors.
pub fn format(snapshot: &Snapshot) -> Option<Vec<TextEdit>> {
    let (document, text) = (&snapshot.document, snapshot.text());
    let mark = if snapshot.has_mark { BYTE_ORDER_MARK } else { "" };
    let formatted = format!("{mark}{}", slide_syntax::format(text, document.tree())?);
    let sent = format!("{mark}{}", &text[mark.len()..]);
    let new_lines = slide_syntax::LineIndex::new(&formatted);
    let diff = TextDiff::configure().timeout(PATIENCE).diff_lines(&sent, &formatted);
    let edit = |change: &similar::DiffOp| {
        let old = |line: usize| snapshot.position(document.lines().line(text, line as u32).start);
        let new = |line: usize| new_lines.line(&formatted, line as u32).start as usize;
        let (from, to) = (change.old_range(), change.new_range());
        TextEdit::new(
            Range::new(old(from.start), old(from.end)),
            formatted[new(to.start)..new(to.end)].to_owned(),
        )
    };
    Some(diff.ops().iter().filter(|change| change.tag() != DiffTag::Equal).map(edit).collect())
}
