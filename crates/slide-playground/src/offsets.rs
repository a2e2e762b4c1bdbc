//! Converts between byte offsets and JavaScript's, which count UTF-16 code units.

use serde_json::{Value, json};
use slide_ide::{Edit, Snapshot, Span};
use slide_syntax::ColumnUnit::Utf16;

#[derive(Clone, Copy)]
pub struct Offsets<'a>(pub &'a Snapshot);

impl Offsets<'_> {
    /// An offset inside a character, or beyond the end, is moved back.
    pub fn byte(self, units: u32) -> u32 {
        self.0.lines().offset_after(self.0.text(), units, Utf16)
    }

    pub fn units(self, byte: u32) -> u32 {
        self.0.lines().columns_to(self.0.text(), byte as usize, Utf16)
    }

    /// The object with `from` and `to` added.
    pub fn ranged(self, span: Span, mut object: Value) -> Value {
        object["from"] = self.units(span.start).into();
        object["to"] = self.units(span.end).into();
        object
    }

    /// As CodeMirror takes them.
    pub fn changes(self, edits: &[Edit]) -> Value {
        edits.iter().map(|edit| self.ranged(edit.span, json!({ "insert": edit.text }))).collect()
    }
}
