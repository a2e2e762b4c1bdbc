//! Positions and edits, worked out apart from the server's own code.

use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16,
    Utf32,
}

pub const ENCODINGS: [Encoding; 2] = [Encoding::Utf8, Encoding::Utf16];

impl Encoding {
    pub fn name(self) -> &'static str {
        ["utf-8", "utf-16", "utf-32"][self as usize]
    }

    pub fn width(self, text: &str) -> usize {
        [text.len(), text.encode_utf16().count(), text.chars().count()][self as usize]
    }

    pub fn position(self, text: &str, offset: usize) -> Value {
        let starts = line_starts(text);
        let line = starts.partition_point(|&start| start <= offset) - 1;
        json!({ "line": line, "character": self.width(&text[starts[line]..offset]) })
    }

    /// Fails unless the position is one that the text has.
    #[track_caller]
    pub fn offset(self, text: &str, position: &Value) -> usize {
        let start = line_starts(text)[number(&position["line"])];
        let line = text[start..].split(['\r', '\n']).next().unwrap();
        let fits = |&end: &usize| {
            line.is_char_boundary(end) && self.width(&line[..end]) == number(&position["character"])
        };
        start + (0..=line.len()).find(fits).unwrap_or_else(|| panic!("{position} in {text:?}"))
    }

    #[track_caller]
    pub fn span(self, text: &str, range: &Value) -> std::ops::Range<usize> {
        self.offset(text, &range["start"])..self.offset(text, &range["end"])
    }

    #[track_caller]
    pub fn apply(self, text: &str, edits: &Value) -> String {
        let mut edits: Vec<_> = list(edits)
            .iter()
            .map(|edit| (self.span(text, &edit["range"]), string(&edit["newText"])))
            .collect();
        edits.sort_by_key(|(span, _)| span.start);
        assert!(edits.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start), "edits overlap");
        let mut text = text.to_owned();
        edits.into_iter().rev().for_each(|(span, new)| text.replace_range(span, new));
        text
    }
}

fn line_starts(text: &str) -> Vec<usize> {
    let ends = text.match_indices(['\r', '\n']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
    [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect()
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

#[track_caller]
pub fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no string"))
}

#[track_caller]
pub fn number(value: &Value) -> usize {
    value.as_u64().unwrap_or_else(|| panic!("{value} is no number")) as usize
}

/// One field of each item.
#[track_caller]
pub fn each<'a>(items: &'a Value, field: &str) -> Vec<&'a str> {
    list(items).iter().map(|item| string(&item[field])).collect()
}
