//! Converts between byte offsets and JavaScript's, which count UTF-16 code units.

use serde_json::{Value, json};
use slide_ide::{Edit, Span};

pub struct Offsets {
    /// The byte offset and the UTF-16 offset of each character, and of the end.
    starts: Vec<(u32, u32)>,
}

impl Offsets {
    pub fn new(text: &str) -> Self {
        let ends = text.chars().scan((0, 0), |end, character| {
            *end = (end.0 + character.len_utf8() as u32, end.1 + character.len_utf16() as u32);
            Some(*end)
        });
        Self { starts: [(0, 0)].into_iter().chain(ends).collect() }
    }

    /// An offset inside a character, or beyond the end, is moved back.
    pub fn byte(&self, units: u32) -> u32 {
        self.starts[self.starts.partition_point(|start| start.1 <= units) - 1].0
    }

    pub fn units(&self, byte: u32) -> u32 {
        self.starts[self.starts.partition_point(|start| start.0 <= byte) - 1].1
    }

    /// The object with `from` and `to` added.
    pub fn ranged(&self, span: Span, mut object: Value) -> Value {
        object["from"] = self.units(span.start).into();
        object["to"] = self.units(span.end).into();
        object
    }

    /// As CodeMirror takes them.
    pub fn changes(&self, edits: &[Edit]) -> Value {
        edits.iter().map(|edit| self.ranged(edit.span, json!({ "insert": edit.text }))).collect()
    }
}
