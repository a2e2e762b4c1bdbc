//! Byte offsets to lines and columns, and back.

use std::sync::OnceLock;

use crate::span::Span;

/// On a line longer than this many bytes, columns are counted from the nearest checkpoint, so that
/// a lookup does not scan the whole line.
const CHECKPOINT_BYTES: usize = 512;

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnUnit {
    Utf8,
    Utf16,
    CodePoint,
}

impl ColumnUnit {
    pub fn columns(self, text: &str) -> u32 {
        text.chars().map(|character| self.width(character)).sum()
    }
    /// The characters of a line that end at or before the column.
    pub fn up_to(
        self,
        column: u32,
        line: impl Iterator<Item = char>,
    ) -> impl Iterator<Item = char> {
        let mut reached = 0;
        line.take_while(move |&character| {
            reached += self.width(character);
            reached <= column && !matches!(character, '\r' | '\n')
        })
    }

    fn width(self, character: char) -> u32 {
        match self {
            Self::Utf8 => character.len_utf8() as u32,
            Self::Utf16 => character.len_utf16() as u32,
            Self::CodePoint => 1,
        }
    }
}

/// A line and a column, both counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub line: u32,
    pub column: u32,
}

/// Where each line of a text starts. Lines end with LF, CRLF or CR.
#[derive(Clone, Debug)]
pub struct LineIndex {
    starts: Vec<u32>,
    /// For each unit, the number of columns up to each multiple of `CHECKPOINT_BYTES`.
    checkpoints: [OnceLock<Vec<u32>>; 3],
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n')
        };
        let later_starts = (0..bytes.len()).filter(ends_line).map(|at| at as u32 + 1);
        let starts = std::iter::once(0).chain(later_starts).collect();
        Self { starts, checkpoints: Default::default() }
    }

    pub fn line_of(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset) as u32 - 1
    }

    /// The line without its line end. A line past the last is empty, at the end of the text.
    pub fn line(&self, text: &str, line: u32) -> Span {
        let start_of = |line: usize| self.starts.get(line).copied().unwrap_or(text.len() as u32);
        let whole = Span::new(start_of(line as usize), start_of(line as usize + 1));
        Span::new(
            whole.start,
            whole.start + text[whole].trim_end_matches(['\r', '\n']).len() as u32,
        )
    }

    pub fn location(&self, text: &str, offset: u32, unit: ColumnUnit) -> Location {
        let line = self.line_of(offset);
        let (start, end) = (self.starts[line as usize] as usize, offset as usize);
        let column = match end - start <= CHECKPOINT_BYTES {
            true => unit.columns(&text[start..end]),
            false => self.columns_to(text, end, unit) - self.columns_to(text, start, unit),
        };
        Location { line, column }
    }

    /// The number of columns up to the offset, as if the whole text were one line.
    pub fn columns_to(&self, text: &str, offset: usize, unit: ColumnUnit) -> u32 {
        let index = offset / CHECKPOINT_BYTES;
        self.totals(text, unit)[index] + unit.columns(&text[checkpoint(text, index)..offset])
    }

    /// The inverse of [`Self::columns_to`]. A count that ends inside a character moves back.
    pub fn offset_after(&self, text: &str, columns: u32, unit: ColumnUnit) -> u32 {
        let totals = self.totals(text, unit);
        let index = totals.partition_point(|&total| total <= columns) - 1;
        let (start, mut reached) = (checkpoint(text, index), totals[index]);
        let beyond = text[start..].find(|character| {
            reached += unit.width(character);
            reached > columns
        });
        beyond.map_or(text.len(), |length| start + length) as u32
    }

    fn totals(&self, text: &str, unit: ColumnUnit) -> &[u32] {
        self.checkpoints[unit as usize].get_or_init(|| {
            let add = |sum: &mut u32, index: usize| {
                let part = checkpoint(text, index.saturating_sub(1))..checkpoint(text, index);
                *sum += unit.columns(&text[part]);
                Some(*sum)
            };
            (0..=text.len() / CHECKPOINT_BYTES).scan(0, add).collect()
        })
    }

    /// A location inside a character, or past the end of its line, moves back to one that exists.
    pub fn offset(&self, text: &str, location: Location, unit: ColumnUnit) -> u32 {
        let line = self.line(text, location.line);
        let before = unit.up_to(location.column, text[line].chars());
        line.start + before.map(char::len_utf8).sum::<usize>() as u32
    }
}

fn checkpoint(text: &str, index: usize) -> usize {
    text.floor_char_boundary(index * CHECKPOINT_BYTES)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "a\r\n🟥é\rc\n";

    #[test]
    fn every_line_end_counts_and_columns_follow_the_unit() {
        let lines = LineIndex::new(TEXT);
        let at = |offset, unit| lines.location(TEXT, offset, unit);
        assert_eq!(at(7, ColumnUnit::Utf8), Location { line: 1, column: 4 });
        assert_eq!(at(7, ColumnUnit::Utf16), Location { line: 1, column: 2 });
        assert_eq!(at(7, ColumnUnit::CodePoint), Location { line: 1, column: 1 });
        assert_eq!(at(10, ColumnUnit::Utf8), Location { line: 2, column: 0 });
    }

    #[test]
    fn columns_are_right_all_along_a_long_line() {
        let line = "a🟥é".repeat(CHECKPOINT_BYTES);
        let text = format!("é\n{line}");
        let lines = LineIndex::new(&text);
        for unit in [ColumnUnit::Utf8, ColumnUnit::Utf16, ColumnUnit::CodePoint] {
            for at in line.char_indices().map(|(at, _)| at).chain([line.len()]) {
                let column = unit.columns(&line[..at]);
                let in_all = lines.columns_to(&text, 3 + at, unit);
                assert_eq!(lines.offset_after(&text, in_all, unit), 3 + at as u32);
                assert_eq!(
                    lines.location(&text, 3 + at as u32, unit),
                    Location { line: 1, column }
                );
            }
        }
    }

    #[test]
    fn impossible_locations_are_clamped() {
        let lines = LineIndex::new(TEXT);
        let offset =
            |line, column| lines.offset(TEXT, Location { line, column }, ColumnUnit::Utf16);
        assert_eq!(offset(1, 1), 3);
        assert_eq!(offset(0, 99), 1);
        assert_eq!(offset(99, 0), TEXT.len() as u32);
    }
}
