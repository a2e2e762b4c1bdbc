//! `slidec fmt`, as edits to only the lines that change, so that the cursor and marks do not move.

use slide_syntax::{Edit, LineDiff};

use crate::snapshot::{BYTE_ORDER_MARK, Snapshot};

/// `None` if the text has syntax errors.
pub fn format(snapshot: &Snapshot) -> Option<Vec<Edit>> {
    let text = snapshot.text();
    let prefix = if snapshot.has_byte_order_mark { BYTE_ORDER_MARK } else { "" };
    let old = format!("{prefix}{}", &text[prefix.len()..]);
    let new = format!("{prefix}{}", slide_syntax::format(text, snapshot.document.tree())?);
    Some(LineDiff::new(&old, &new).edits())
}
